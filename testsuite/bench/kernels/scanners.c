/* One scanner loop in each of the ways that C programs spell it.  */

#include "scanner.h"

static inline const unsigned char *
skip_plain (const unsigned char *next, const unsigned char *end)
{
  for (; next != end; next++)
    switch (*next)
      {
      case '"':
      case '\\':
      case 0 ... 0x1f:
        return next;
      }
  return next;
}

KERNEL (bounded_switch)
{
  unsigned sum = 0;
  const unsigned char *end = work->text + size;
  for (const unsigned char *next = work->text; next < end; next++)
    {
      next = skip_plain (next, end);
      sum = note (sum, end - next);
    }
  return sum;
}

KERNEL (if_chain)
{
  unsigned sum = 0;
  const char *end = (const char *)work->text + size;
  for (const char *next = (const char *)work->text; next < end; next++)
    {
      while (next < end
             && ((*next >= 'a' && *next <= 'z')
                 || (*next >= 'A' && *next <= 'Z')
                 || (*next >= '0' && *next <= '9') || *next == '_'))
        next++;
      sum = note (sum, end - next);
    }
  return sum;
}

enum
{
  LETTER = 1,
  DIGIT = 2,
  BLANK = 4
};

static const unsigned char classes[256]
    = { ['a' ... 'z'] = LETTER, ['A' ... 'Z'] = LETTER, ['_'] = LETTER,
        ['0' ... '9'] = DIGIT,  [' '] = BLANK,          ['\n'] = BLANK };

KERNEL (class_table)
{
  unsigned sum = 0;
  const unsigned char *end = work->text + size;
  for (const unsigned char *next = work->text; next < end; next++)
    {
      while (classes[*next] & (LETTER | DIGIT))
        next++;
      sum = note (sum, end - next);
    }
  return sum;
}

KERNEL (delimiter)
{
  unsigned sum = 0;
  const unsigned char separator = work->key, *end = work->text + size;
  for (const unsigned char *next = work->text; next < end; next++)
    {
      while (next < end && *next != separator && *next != '\n')
        next++;
      sum = note (sum, end - next);
    }
  return sum;
}

KERNEL (indexed)
{
  unsigned sum = 0;
  const char *text = (const char *)work->text;
  const int length = size;
  for (int i = 0; i < length; i++)
    {
      for (; i < length; i++)
        if (text[i] == '<' || text[i] == '&')
          break;
      sum = note (sum, i);
    }
  return sum;
}

static inline const char *
find_markup (const char *next)
{
  for (;; next++)
    switch (*next)
      {
      case '\0':
      case '&':
      case '<':
      case '>':
      case '\r':
        return next;
      }
}

KERNEL (sentinel)
{
  unsigned sum = 0;
  const char *text = (const char *)work->text;
  for (const char *next = text; *(next = find_markup (next)); next++)
    sum = note (sum, next - text);
  return sum;
}

KERNEL (counter)
{
  unsigned sum = 0;
  const unsigned char *end = work->text + size;
  for (const unsigned char *next = work->text; next < end; next++)
    {
      int column = 1;
      for (; *next != '\n' && *next != '\t' && *next != '\0'; next++)
        column++;
      sum = note (sum, column);
    }
  return sum;
}

/* As a generator writes it: a label for each state, and a test for the end of
   the buffer before each byte.  */
KERNEL (goto_loop)
{
  unsigned sum = 0;
  const unsigned char *cursor = work->text, *limit = cursor + size;
  unsigned char byte;
  goto read;
more:
  ++cursor;
read:
  if (limit <= cursor)
    return sum;
  byte = *cursor;
  if (byte <= '"')
    {
      if (byte == '\n')
        goto newline;
      if (byte <= '!')
        goto more;
      goto quote;
    }
  if (byte != '\\')
    goto more;
  sum ^= limit - cursor;
  goto more;
newline:
  sum += limit - cursor;
  goto more;
quote:
  sum = note (sum, limit - cursor);
  goto more;
}

struct reader
{
  const unsigned char *next, *end;
};

static __attribute__ ((noinline)) void
read_field (struct reader *from)
{
  while (from->next < from->end && *from->next != ',' && *from->next != '"'
         && *from->next != '\n')
    from->next++;
}

KERNEL (struct_cursor)
{
  unsigned sum = 0;
  struct reader *from = (struct reader *)work->out;
  from->end = work->text + size;
  for (from->next = work->text; from->next < from->end; from->next++)
    {
      read_field (from);
      sum = note (sum, from->end - from->next);
    }
  return sum;
}

/* Goes on after each stop.  */
KERNEL (line_counter)
{
  const unsigned char *text = work->text;
  unsigned *starts = (unsigned *)work->out;
  unsigned lines = 0;
  for (unsigned long i = 0; i < size; i++)
    if (text[i] == '\n')
      starts[lines++ % 1024] = i + 1;
  return lines;
}

KERNEL (escaper)
{
  unsigned char *out = work->out;
  const unsigned char *end = work->text + size;
  for (const unsigned char *next = work->text; next != end; next++)
    switch (*next)
      {
      case '"':
      case '\\':
        *out++ = '\\';
        *out++ = *next;
        break;
      case '\n':
        *out++ = '\\';
        *out++ = 'n';
        break;
      case '\t':
        *out++ = '\\';
        *out++ = 't';
        break;
      default:
        *out++ = *next;
      }
  return out - work->out;
}

KERNEL (copier)
{
  unsigned sum = 0;
  unsigned char *out = work->out;
  const unsigned char *end = work->text + size;
  for (const unsigned char *next = work->text; next < end; next++)
    {
      while (next < end && *next != '%' && *next != '+')
        *out++ = *next++;
      sum = note (sum, end - next);
    }
  return sum;
}
