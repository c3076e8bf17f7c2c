`timescale 1ns / 1ps
`define STEP 3
module tally #(parameter WIDTH = 4, LIMIT = 9) (input clk, input go, output reg [WIDTH-1:0] count = 0);
  always @(posedge clk) if (go) count <= count >= LIMIT ? 0 : count + `STEP;
endmodule

module parameters(input clk, input [2:0] go, output [3:0] small_count, output [5:0] large_count,
                  output [3:0] other, output [8:0] row);
  localparam N = $clog2(8);
  tally plain(clk, go[0], small_count);
  tally #(.WIDTH(6), .LIMIT(50)) wide(.clk(clk), .go(go[1]), .count(large_count));
  tally changed(clk, go[2], other);
  defparam changed.LIMIT = 5;
  genvar k;
  generate
    for (k = 0; k < N; k = k + 1) begin : stage
      tally #(3, 2 + k) each(clk, go[k], row[3 * k +: 3]);
    end
  endgenerate
endmodule
