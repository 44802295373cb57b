/* State machines, whose arms say which arm is next.  */

#include "work.h"

static inline int
is_digit (unsigned char byte)
{
  return byte >= '0' && byte <= '9';
}

/* Counts the parts of numbers that have blanks between them.  */
KERNEL (numbers)
{
  enum
  {
    BLANK,
    SIGN,
    INTEGER,
    POINT,
    FRACTION,
    MARK,
    POWER
  } state
      = BLANK;
  unsigned *counts = (unsigned *)work->out;
  for (const unsigned char *next = work->text; *next; next++)
    switch (state)
      {
      case BLANK:
        if (*next == '-')
          state = SIGN;
        else if (is_digit (*next))
          state = INTEGER, counts[0]++;
        break;
      case SIGN:
        counts[1]++;
        state = is_digit (*next) ? INTEGER : BLANK;
        break;
      case INTEGER:
        if (!is_digit (*next))
          state = *next == '.' ? POINT : *next == 'e' ? MARK : BLANK;
        break;
      case POINT:
        counts[2]++;
        state = is_digit (*next) ? FRACTION : BLANK;
        break;
      case FRACTION:
        if (!is_digit (*next))
          state = *next == 'e' ? MARK : BLANK;
        break;
      case MARK:
        counts[3]++;
        state = is_digit (*next) || *next == '-' ? POWER : BLANK;
        break;
      case POWER:
        if (!is_digit (*next))
          state = BLANK;
        break;
      }
  return state;
}

/* Counts a shell's words.  A switch on the byte gives the next state.  */
KERNEL (words)
{
  enum
  {
    GAP,
    WORD,
    ESCAPE,
    SINGLE,
    DOUBLE,
    DOUBLE_ESCAPE,
    COMMENT
  } state
      = GAP;
  unsigned count = 0;
  const unsigned char *text = work->text;
  for (unsigned long i = 0; i < size; i++)
    switch (state)
      {
      case GAP:
        switch (text[i])
          {
          case ' ':
          case '\t':
          case '\n':
            continue;
          case '#':
            state = COMMENT;
            break;
          case '\'':
            state = SINGLE;
            break;
          case '"':
            state = DOUBLE;
            break;
          default:
            state = WORD;
          }
        count++;
        break;
      case WORD:
        switch (text[i])
          {
          case ' ':
          case '\t':
          case '\n':
          case ';':
            state = GAP;
            break;
          case '\\':
            state = ESCAPE;
            break;
          case '\'':
            state = SINGLE;
            break;
          case '"':
            state = DOUBLE;
            break;
          }
        break;
      case ESCAPE:
        state = WORD;
        break;
      case SINGLE:
        state = text[i] == '\'' ? WORD : SINGLE;
        break;
      case DOUBLE:
        switch (text[i])
          {
          case '"':
            state = WORD;
            break;
          case '\\':
            state = DOUBLE_ESCAPE;
            break;
          }
        break;
      case DOUBLE_ESCAPE:
        state = DOUBLE;
        break;
      case COMMENT:
        state = text[i] == '\n' ? GAP : COMMENT;
        break;
      }
  return count;
}

/* A check digit's weights, in a fixed cycle.  */
KERNEL (cycle)
{
  const unsigned char *text = work->text;
  unsigned total = 0;
  int place = 0;
  for (unsigned long i = 0; i < size; i++)
    switch (place)
      {
      case 0:
        total += text[i] * 7;
        place = 3;
        break;
      case 1:
        total += text[i] * 9;
        place = 4;
        break;
      case 2:
        total += text[i] * 5;
        place = 0;
        break;
      case 3:
        total += text[i] * 3;
        place = 1;
        break;
      case 4:
        total += text[i] * 2;
        place = 2;
        break;
      }
  return total;
}
