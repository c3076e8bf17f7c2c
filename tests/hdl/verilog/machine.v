// A case machine in two blocks, a casez and a decoder for a display.
module machine(input clk, input rst, input [3:0] keys, output reg open, output reg [1:0] highest,
               output reg [6:0] segments);
  parameter LOCKED = 3'd0, ONE = 3'd1, TWO = 3'd2, OPEN = 3'd5;
  reg [2:0] state = LOCKED, next;

  always @(posedge clk) state <= rst ? LOCKED : next;
  always @* begin
    next = state;
    open = 0;
    case (state)
      LOCKED: if (keys[0]) next = ONE;
      ONE, TWO: if (keys[1]) next = state == ONE ? TWO : OPEN; else if (&keys[3:2]) next = LOCKED;
      OPEN: begin open = 1; if (!keys[1:0]) next = LOCKED; end
      default: next = 3'bxxx;
    endcase
  end
  always @(keys)
    casez (keys)
      4'b1???: highest = 3;
      4'b01??: highest = 2;
      4'b001?: highest = 1;
      default: highest = 0;
    endcase
  always @(keys)
    case (keys)
      0: segments = 7'h3f;  1: segments = 7'h06;  2: segments = 7'h5b;  3: segments = 7'h4f;
      4: segments = 7'h66;  5: segments = 7'h6d;  6: segments = 7'h7d;  7: segments = 7'h07;
      8: segments = 7'h7f;  9: segments = 7'h6f;  default: segments = 0;
    endcase
endmodule
