// Package conformance is the one test suite of both sandbox back ends. It runs
// on the back end that REDCASE_SANDBOX names, and on local without it.
//
// Tests that could harm the host through a faulty sandbox, and long ones, have
// the build tag ci. .ci/checks/sandbox runs them once the others have passed.
package conformance
