// Falling edges, resets of every kind, a divided clock and a latch.
module edges(input clk, input rst, input [3:0] d, input en,
             output reg [3:0] late = 0, output reg [3:0] mixed = 4'b1010, output reg [3:0] cleared = 3,
             output reg [3:0] preset = 9, output reg [2:0] slow = 0, output reg [3:0] held = 0);
  wire rst_n = ~rst;
  reg half = 0;
  reg awake = 0;
  always @(posedge clk) awake <= 1;
  always @(negedge clk) if (awake) late <= d;
  always @(posedge clk or negedge rst_n)
    if (!rst_n) mixed <= 4'b0110;
    else if (en) mixed <= mixed + d;
  always @(posedge clk) if (rst) cleared <= 0; else if (!en) cleared <= cleared ^ d;
  always @(posedge clk) if (rst) preset <= 5; else if (en) preset <= d;
  always @(posedge clk) half <= ~half;
  always @(posedge half) slow <= slow + 1;
  always @(clk or d) if (clk) held <= d;
endmodule
