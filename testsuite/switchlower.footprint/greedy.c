/* With GREEDY it has one more need of each kind, which the check must notice.  */

#ifdef GREEDY
int helper (int);
int (*hook) (int) = helper;

int
look_up (int index)
{
  static const int table[] = { 3, 1, 4, 1, 5 };
  return helper (table[index]) + 1;
}
#endif

int
twice (int value)
{
  return 2 * value;
}
