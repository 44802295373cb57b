/* Arms that differ only in their constants, one of them by way of a helper.  */

volatile int sink;

__attribute__ ((noipa)) void
show (int first, int second)
{
  sink = first + second;
}

static inline void
helper (void)
{
  show (31, 700);
}

__attribute__ ((noipa)) int
choose (unsigned x)
{
  switch (x) /* THE SWITCH */
    {
    case 0: helper (); break;
    case 1: show (5, 12); break;
    case 2: show (88, 3); break;
    case 3: show (14, 51); break;
    case 4: show (9, 260); break;
    case 5: show (47, 6); break;
    }
  return sink;
}

int
main (void)
{
  for (unsigned x = 0; x < 6; x++)
    choose (x);
  return 0;
}
