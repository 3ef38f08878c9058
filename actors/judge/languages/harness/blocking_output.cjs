// Loaded before a stdin solution. Node queues what a full pipe will not take, and process.exit()
// would then cut the answer short.
process.stdout._handle.setBlocking(true);
