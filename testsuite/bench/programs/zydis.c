/* Disassembles x86-64 code with Zydis, in Intel's syntax.  */

#include "harness.h"

#include <Zydis/Zydis.h>
#include <string.h>

void
process (const char *text, size_t size)
{
  ZydisDecoder decoder;
  ZydisDecoderInit (&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  ZydisFormatter formatter;
  ZydisFormatterInit (&formatter, ZYDIS_FORMATTER_STYLE_INTEL);

  for (size_t offset = 0; offset < size;)
    {
      ZydisDecodedInstruction instruction;
      ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
      if (ZYAN_FAILED (ZydisDecoderDecodeFull (
              &decoder, text + offset, size - offset, &instruction, operands)))
        {
          mix (offset++);
          continue;
        }
      char line[256];
      require (ZYAN_SUCCESS (ZydisFormatterFormatInstruction (
                   &formatter, &instruction, operands,
                   instruction.operand_count_visible, line, sizeof line, offset,
                   NULL)),
               "Zydis cannot print an instruction");
      mix_bytes (line, strlen (line));
      offset += instruction.length;
    }
}
