/* A length may outlive the pointers that it was measured from.  */
/* { dg-do compile } */
/* { dg-additional-options "-Wall" } */

void note (__SIZE_TYPE__);

__SIZE_TYPE__
grow (char **buffer, char *end, __SIZE_TYPE__ room)
{
  char *old = *buffer;
  __SIZE_TYPE__ length = end - old;
  note (length);
  char *text = __builtin_realloc (old, room);
  if (!text)
    __builtin_abort ();
  *buffer = text;
  char *p = text;
  while (p < text + length && *p != '\n')
    p++;
  return p - text;
}

/* { dg-final { scan-assembler "pmovmskb" { target x86_64 } } } */
