/* An interpreter that runs the instructions 1 to 8 twice, and then 0.  */

volatile long port;

__attribute__ ((noipa)) long
interpret (const unsigned char *code)
{
  long top = 3, under = 5;
  for (const unsigned char *next = code;;)
    switch (*next++) /* THE SWITCH */
      {
      case 0: return top - under;
      case 1: top += under; break;
      case 2: under -= top; break;
      case 3: port = top; break;
      case 4: top = port | under; break;
      case 5: under <<= 2; break;
      case 6: top *= under; /* AN ARM */
        break;
      case 7: under = ~top; break;
      case 8: top >>= 3; break;
      }
}

const unsigned char program[]
    = { 1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 3, 4, 5, 6, 7, 8, 0 };

int
main (void)
{
  port = interpret (program);
  return 0;
}
