module talker(inout [3:0] line, input [3:0] word, input speak, output [3:0] heard);
  assign line = speak ? word : 4'bz;
  assign heard = line;
endmodule

module buses(input [3:0] a, input [3:0] b, input [1:0] who, output [3:0] heard, output [3:0] nested, output alarm);
  wire [3:0] line;
  talker first(line, a, who == 0, heard);
  talker second(line, b, who == 1, );
  assign line = who[1] ? a ^ b : 4'bzzzz;
  assign nested = who == 0 ? a : who == 2 ? b : 4'bz;
  pullup (alarm);
  assign alarm = a[0] ? 1'b0 : 1'bz;
  bufif1 (alarm, 1'b0, b[0]);
endmodule
