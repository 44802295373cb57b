/* What -fsanitize-coverage=trace-pc calls.  */

void
__sanitizer_cov_trace_pc (void)
{
}
