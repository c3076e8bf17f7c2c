// Contents from a file, from a loop and from statements; lanes, an offset, and a reset that clears every word.
module memories(input clk, input rst, input [3:0] address, input [2:0] other, input [1:0] we, input [7:0] d,
                output [7:0] tune, output reg [7:0] q = 0, output [7:0] second, output [3:0] square, output [3:0] note);
  reg [7:0] song [0:15];
  reg [7:0] ram [0:15];
  reg [3:0] squares [4:11];
  reg [3:0] notes [0:3];
  integer i, j;
  initial begin
    $readmemh("C:/lab/song.hex", song);
    for (i = 0; i < 16; i = i + 1) ram[i] = i * 7;
    for (i = 4; i < 12; i = i + 1) squares[i] = i * i;
    notes[0] = 1; notes[1] = 0; notes[2] = 12; notes[3] = 7;
  end
  assign tune = song[address];
  assign second = ram[other];
  assign square = squares[other + 4];
  assign note = notes[other[1:0]];
  always @(posedge clk) begin
    if (we[0]) ram[address][3:0] <= d[3:0];
    if (we[1]) ram[address][7:4] <= d[7:4];
    q <= ram[address];
    if (we == 3) squares[address] <= d[3:0];
    if (rst) for (j = 0; j < 4; j = j + 1) notes[j] <= j;
    else if (we[0]) notes[address[1:0]] <= d[7:4];
  end
endmodule
