// Package nesting says what a container must be allowed if boxes are to be made inside it.
// The docker back end, the Harbor export's sidecar and the Kubernetes Job all ask for this.
package nesting

import "strings"

// Capabilities are for redcase's own processes. No agent gets them.
//
// Under kernel.apparmor_restrict_unprivileged_userns, which Ubuntu 24.04 sets, an
// unconfined process gets a usable user namespace only if it holds SYS_ADMIN. Being
// root is not enough, since runtimes drop that capability. The other two map the namespace to nobody.
func Capabilities() []string { return []string{"SYS_ADMIN", "SETUID", "SETGID"} }

// Relaxation lifts one of a runtime's defaults.
type Relaxation struct {
	// Docker is a value of --security-opt.
	Docker string
	// Kubernetes is a line of a container's securityContext.
	Kubernetes string
}

// UnmaskedProc is needed since the kernel mounts a new /proc only for those who can see the whole of the old one.
// Docker's commands know this option. Its API takes empty lists of masked and read-only paths in its place.
const UnmaskedProc = "systempaths=unconfined"

// Relaxations lists the defaults that refuse mount and pivot_root.
func Relaxations() []Relaxation {
	return []Relaxation{
		{Docker: "seccomp=unconfined", Kubernetes: "seccompProfile: {type: Unconfined}"},
		{Docker: "apparmor=unconfined", Kubernetes: "appArmorProfile: {type: Unconfined}"},
		// Pods get no other SELinux type: those that would do are as wide as --privileged.
		{Docker: "label=disable"},
		{Docker: UnmaskedProc, Kubernetes: "procMount: Unmasked"},
	}
}

// SecurityOptions returns the relaxations as Docker's commands and Compose take them.
func SecurityOptions() []string {
	var options []string
	for _, relaxation := range Relaxations() {
		options = append(options, relaxation.Docker)
	}
	return options
}

// DockerFlags returns all of it as flags of docker run.
func DockerFlags() string {
	return "--cap-add " + strings.Join(Capabilities(), " --cap-add ") +
		" --security-opt " + strings.Join(SecurityOptions(), " --security-opt ")
}
