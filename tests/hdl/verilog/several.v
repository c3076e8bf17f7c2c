`include "several.vh"

module several(input clk, input [`BITS-1:0] d, output [`BITS-1:0] late);
  wire [`BITS-1:0] between;
  delay_line first(clk, d, between);
  delay_line second(clk, ~between, late);
  always @(posedge clk) if (d == 0) $display("nothing came; module x ends");
endmodule

module several_tb;
  reg clk = 0;
  wire [`BITS-1:0] late;
  several subject(clk, 5'd3, late);
  always #5 clk = ~clk;
  initial begin
    $dumpfile("several.vcd");
    repeat (4) @(posedge clk);
    $finish;
  end
endmodule
