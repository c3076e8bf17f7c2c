// Verilog-1995 port lists, gate primitives, an implicit net and a function.
module half(a, b, sum, carry);
  input a, b;
  output sum, carry;
  xor (sum, a, b);
  and #1 g(carry, a, b);
endmodule

module old_ports(clk, a, b, total, parity, seen);
  input clk;
  input [3:0] a, b;
  output [1:0] total;
  output parity, seen;
  reg seen;
  initial seen = 0;

  function odd;
    input [7:0] word;
    integer i;
    begin
      odd = 0;
      for (i = 0; i < 8; i = i + 1) odd = odd ^ word[i];
    end
  endfunction

  half first(a[0], b[0], partial, low);
  half second(.a(partial), .b(a[1]), .sum(total[0]), .carry(high));
  or (total[1], low, high);
  assign parity = odd({a, b});
  always @(posedge clk) if (a == b) seen <= #1 1;
endmodule
