// Package cluster spreads judging over machines that share nothing but a NATS server with JetStream.
//
// A [Coordinator] runs inside "gavel grade" or "gavel verify", and [Work] is the whole of "gavel worker".
// A job is one submission to be run on some cases, and it travels like this:
//
//  1. The coordinator keeps asking which workers there are (discovery.go, workerlist.go),
//     and waits until one has the languages that the job needs.
//  2. It uploads the problem, the source and the options to the object store (objects.go), and puts
//     a small message that names them on the queue for those languages (coordinator.go).
//  3. A worker with a free slot takes the message (worker.go), downloads what it has not got
//     (downloads.go), and judges the submission (execute.go).
//  4. The worker publishes the result, and only then acknowledges the message (handler.go).
//     If it dies before that, the server gives the job to another worker.
//  5. The coordinator receives the result (results.go), and removes it from the server.
//
// Each stream holds at most one message for a job, and a job's name follows from its content, so sending
// anything twice does no harm. That is how both sides get over a failure: they send again (connection.go).
//
// protocol.go defines the names and the messages on the server, and jobparts.go what a job holds. Only remote.go on the
// coordinator's side, execute.go on the worker's and snapshot.go on both know what a job means. The other files move bytes.
package cluster
