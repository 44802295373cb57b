/* Firmware whose library has strcmp and nothing else.  */

int strcmp (const char *, const char *);

int
command (const char *s)
{
#define COMMAND(text, number) if (!strcmp (s, text)) return number;
  COMMAND ("status", 3) COMMAND ("start", 9) COMMAND ("stop", 5)
  COMMAND ("store", 2) COMMAND ("restart", 8) COMMAND ("restore", 1)
  COMMAND ("restore-all-of-the-settings-that-the-factory-made", 4)
  return 0;
}
