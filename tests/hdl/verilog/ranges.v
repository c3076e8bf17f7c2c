// Ranges that count up or do not start at 0, and bits picked by an index.
module ranges(input clk, input [0:3] a, input [8:1] b, input [1:0] i,
              output reg [0:7] shift = 8'h35, output first, output picked, output [0:1] pair,
              output [3:0] swapped, output reg [7:0] marks = 0, output [1:0] field);
  reg [127:0] board = {4{32'h89abcdef}};
  assign first = a[0];
  assign picked = a[i] ^ b[i + 1];
  assign pair = shift[2 * i +: 2];
  assign swapped = {a[2:3], b[8:7]};
  assign field = board[b[6:1] * 2 +: 2];
  always @(posedge clk) begin
    shift <= {shift[1:7], a[3]};
    marks[b[3:1]] <= a[1];
    board[{a, i} * 2 +: 2] <= b[2:1];
  end
endmodule
