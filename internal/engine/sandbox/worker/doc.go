// Package worker is the inside of both back ends: a long-lived process, in
// namespaces of its own, that holds one box at a time. The local back end runs
// it on the host and the docker back end in a container, so there is one
// implementation of isolation and of evidence.
//
// What is slow to make is made once and checked to be empty between boxes: the
// network and the process namespace. What holds data is made anew for each: the
// file system and the mount namespace. A worker that fails the check is replaced.
package worker

// LauncherName is the argv[0] under which the binary starts a worker on its own
// standard input and output. It is how a container gets one.
const LauncherName = "redcase-sandbox-launcher"
