// Node queues what does not fit in a pipe, and process.exit drops that queue. This makes
// standard output and standard error wait instead, as they do when they are files.
// Each stream is changed only when it is first used, because making one takes time.
for (const name of ["stdout", "stderr"]) {
  const original = Object.getOwnPropertyDescriptor(process, name);
  if (original && original.get) {
    Object.defineProperty(process, name, {
      configurable: true,
      enumerable: true,
      get() {
        Object.defineProperty(process, name, original);
        const stream = process[name];
        if (stream._handle && stream._handle.setBlocking) {
          stream._handle.setBlocking(true);
        }
        return stream;
      },
    });
  }
}
