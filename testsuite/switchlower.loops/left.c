/* Each loop that is left says why.  */
/* { dg-do compile { target x86_64 } } */
/* { dg-additional-options "-fdump-tree-switchlower-missed" } */

/* { dg-final { scan-assembler-not {pmovmskb} } } */

#define LINE(p) (*(p) != '\n' && *(p) != ';')

const char *
blanks (const char *p)
{
  while (*p == ' ' || *p == '\t')
    p++;
  return p;
}
/* { dg-final { scan-plan {skipping runs of \[\\t \] would take} blanks } } */

const char *
hinted (const char *p)
{
  while (__builtin_expect (*p != '\n', 0))
    p++;
  return p;
}
/* { dg-final { scan-plan {would take .* for a run of 0\.1} hinted } } */

/* Text in another script has no runs of ASCII.  */
unsigned
decoder (const unsigned char *p)
{
  unsigned sum = 0;
  for (; *p != '\0'; p++)
    if (*p >= 0x80)
      sum += *++p;
  return sum;
}
/* { dg-final { scan-plan {it decodes characters} decoder } } */

/* Nearly all bytes step on in these two, but none of those ever occurs.  */
void act (int);

void
numbered_codes (const unsigned char *code)
{
  for (;; code++)
    if (*code == 0)
      return;
    else if (*code <= 3)
      act (*code);
}
/* { dg-final { scan-plan {for a run of 0\.0} numbered_codes } } */

void
lettered_codes (const char *code, int *cell)
{
  for (;; code++)
    switch (*code)
      {
      case '\0': return;
      case '+': ++*cell; break;
      case '-': --*cell; break;
      case '>': cell++; break;
      case '<': cell--; break;
      case '.': act (*cell); break;
      }
}
/* { dg-final { scan-plan {for a run of 0\.0} lettered_codes } } */

/* The inner loop goes through the same few bytes each time.  */
void
split (const char *text, const char *separators, int count)
{
  for (; *text != '\0'; text++)
    for (int i = 0; i < count; i++)
      if (separators[i] == *text)
        {
          act (i);
          break;
        }
}
/* { dg-final { scan-plan {up to 1 delimiter would take .* for a run of 2\.0} split } } */

const volatile char *
device (const volatile char *p)
{
  while (*p != '\n')
    p++;
  return p;
}
/* { dg-final { scan-plan {the text is volatile} device } } */

__attribute__ ((cold)) const char *
seldom (const char *p)
{
  while (LINE (p))
    p++;
  return p;
}
/* { dg-final { scan-plan {this code is cold} seldom } } */

unsigned
hashed (const char *p)
{
  unsigned hash = 0;
  for (; LINE (p); p++)
    hash = hash * 33 + *p;
  return hash;
}
/* { dg-final { scan-plan {computes more from each byte than a count} hashed } } */

void put (int);

void
calls (const char *p)
{
  for (; LINE (p); p++)
    put (*p);
}
/* { dg-final { scan-plan {it makes a call} calls } } */

const char *
backwards (const char *p)
{
  while (LINE (p))
    p--;
  return p;
}
/* { dg-final { scan-plan {does not step on by one byte} backwards } } */

const unsigned char *
changing_table (const unsigned char *p, const char *classes)
{
  while (classes[*p])
    p++;
  return p;
}
/* { dg-final { scan-plan {branches on more than the byte} changing_table } } */

int
few (const char *p)
{
  int i = 0;
  while (i < 20 && LINE (p + i))
    i++;
  return i;
}
/* { dg-final { scan-plan {goes round only a few times} few } } */

int
last_column (const char *p, const char *end)
{
  int column = 0;
  for (; p != end; p++)
    if (*p == '\n')
      column = 0;
    else
      column++;
  return column;
}
/* { dg-final { scan-plan {it only counts} last_column } } */

unsigned
escaped_length (const char *p, const char *end)
{
  unsigned length = 0;
  for (; p != end; p++)
    switch (*p)
      {
      case '<': case '>': length += 4; break;
      case '&': length += 5; break;
      case '"': case '\'': length += 6; break;
      default: length += 1;
      }
  return length;
}
/* { dg-final { scan-plan {it only counts} escaped_length } } */
