`define BITS 5
