// Starts commands and collects their output and their time.

#include "shell.h"

#include <array>
#include <atomic>
#include <boost/algorithm/string/replace.hpp>
#include <ext/stdio_filebuf.h>
#include <fcntl.h>
#include <future>
#include <spawn.h>
#include <sstream>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace switchlower::bench
{
namespace
{

double
seconds (const timeval &time)
{
  return static_cast<double> (time.tv_sec)
         + 1e-6 * static_cast<double> (time.tv_usec);
}

pid_t
start (std::string command, int output)
{
  std::string shell = "/bin/sh";
  std::string option = "-c";
  const std::array<char *, 4> words{ shell.data (), option.data (),
                                     command.data (), nullptr };
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init (&actions);
  posix_spawn_file_actions_adddup2 (&actions, output, STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawn (&child, words[0], &actions, nullptr,
                                 words.data (), environ);
  posix_spawn_file_actions_destroy (&actions);
  if (error != 0)
    throw std::system_error (error, std::generic_category (), shell);
  return child;
}

} // namespace

std::string
quote (const fs::path &file)
{
  return "'" + boost::replace_all_copy (file.string (), "'", "'\\''") + "'";
}

// Not popen, which cannot tell one child's CPU time.
command_result
run (const std::string &command)
{
  std::array<int, 2> ends{};
  if (pipe2 (ends.data (), O_CLOEXEC) != 0)
    throw std::system_error (errno, std::generic_category (), "pipe");
  __gnu_cxx::stdio_filebuf<char> reader (ends[0], std::ios::in);
  const pid_t child = start (command, ends[1]);
  close (ends[1]);
  std::ostringstream output;
  output << &reader;

  int status = 0;
  rusage usage{};
  if (wait4 (child, &status, 0, &usage) != child || status != 0)
    throw std::runtime_error ("this command failed: " + command);
  return { output.str (), seconds (usage.ru_utime) + seconds (usage.ru_stime) };
}

void
in_parallel (size_t count, const std::function<void (size_t)> &task,
             std::optional<unsigned> threads)
{
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    try
      {
        for (size_t i = next++; i < count; i = next++)
          task (i);
      }
    catch (...)
      {
        next = count; // Stop the other workers too.
        throw;
      }
  };
  std::vector<std::future<void>> workers (
      threads.value_or (std::max (1U, std::thread::hardware_concurrency ())));
  for (auto &worker : workers)
    worker = std::async (std::launch::async, work);
  for (auto &worker : workers)
    worker.get ();
}

} // namespace switchlower::bench
