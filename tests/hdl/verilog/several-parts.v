module delay_line(input logic clk, input logic [`BITS-1:0] d, output logic [`BITS-1:0] q = 0);
  always_ff @(posedge clk) q <= d;
endmodule
