/* An object of no bytes may lie where a table of addresses starts, and is still
   no null pointer.  */

#pragma GCC visibility push(hidden)
extern const int nothing[], a[], b[], c[];

#ifdef OBJECTS
const int nothing[] = {}, a[] = { 1 }, b[] = { 2 }, c[] = { 3 };
#else
__attribute__ ((noipa, switchlower ("force=lookup"))) const int *
list (int x)
{
  switch (x)
    {
    case 0: return nothing;
    case 1: case 5: return b;
    case 2: case 6: return a;
    case 3: return c;
    default: return 0;
    }
}

int main (void) { return list (0) == 0 || list (4) != 0 || *list (3) != 3; }
#endif
