{
  "files.holdAfterFirst": 5,
  "files.maxFailures": 100,
  "server.port": 0
}