module arithmetic(input signed [7:0] a, input signed [3:0] b, input [2:0] n, input [63:0] big,
                  output signed [11:0] product, output signed [8:0] sum, output [8:0] mixed,
                  output signed [7:0] quotient, output signed [7:0] rest, output signed [9:0] shifted,
                  output [9:0] logical, output [5:0] order, output [7:0] size, output [7:0] power,
                  output [63:0] upper, output beyond);
  wire signed [3:0] divisor = b == 0 ? 4'sd1 : b;
  wire [99:0] wide = {big, big[35:0]} + {a, big, 28'hfffffff};
  assign product = a * b;
  assign sum = a + b;
  assign mixed = a + n;
  assign quotient = a / divisor;
  assign rest = a % divisor;
  assign shifted = a >>> n;
  assign logical = a >> n;
  assign order = {a < b, a >= -3, a > n, $unsigned(a) <= 100, a == b, $signed(n) != b};
  assign size = a < 0 ? -a : a;
  assign power = 2 ** n + n ** 2;
  assign upper = wide >> (30 + n);
  assign beyond = wide > {big, 36'h0};
endmodule
