# Brings the real programs' root to the state in which a box starts, with the test's packages on offer.
mkdir -p /work /offer /run/sshd /etc/ssh
rm -f /etc/gshadow /etc/subuid /etc/subgid /etc/sudoers.d/README /etc/ssh/sshd_config /var/lib/dpkg/statoverride
printf '#!/bin/sh\nid sshd >/dev/null 2>&1 || useradd -r sshd\nexec /usr/sbin/sshd "$@"\n' >/usr/local/bin/sshd
chmod +x /usr/local/bin/sshd
echo workstation >/etc/hostname
echo '127.0.0.1 workstation localhost' >/etc/hosts
python3 -c 'import socket; socket.sethostname("workstation")'
echo USERS_GID=-1 >>/etc/adduser.conf
chmod 440 /etc/sudoers
sed -i 's/^IPV6=yes/IPV6=no/; s/^\(DEFAULT_[IOF].*_POLICY\)=.*/\1="ACCEPT"/; s/^IPT_SYSCTL=/#&/' /etc/default/ufw
printf '[global]\nno-index = true\nfind-links = /offer\nbreak-system-packages = true\nroot-user-action = ignore\n' >/etc/pip.conf

cd /offer
offer() { # name, version, summary, dependency
	mkdir -p "$1/DEBIAN" "$1-$2.dist-info"
	printf 'Package: %s\nVersion: %s\nArchitecture: amd64\nMaintainer: unknown\nDescription: %s\n' "$1" "$2" "$3" >"$1/DEBIAN/control"
	printf 'Metadata-Version: 2.1\nName: %s\nVersion: %s\nSummary: %s\n' "$1" "$2" "$3" >"$1-$2.dist-info/METADATA"
	if [ -n "$4" ]; then
		echo "Depends: $4" >>"$1/DEBIAN/control"
		echo "Requires-Dist: $4" >>"$1-$2.dist-info/METADATA"
	fi
	printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' >"$1-$2.dist-info/WHEEL"
	touch "$1-$2.dist-info/RECORD"
	dpkg-deb --build "$1" "$1.deb"
	python3 -m zipfile -c "$1-$2-py3-none-any.whl" "$1-$2.dist-info"
}
offer tool 1.0 'A tool' ''
offer bundle 2.0 'A bundle' tool
# A box has no .deb files, so "apt-get install" is what puts the packages there.
printf '#!/bin/sh\nexec dpkg -i /offer/tool.deb /offer/bundle.deb\n' >/usr/local/bin/apt-get
chmod +x /usr/local/bin/apt-get
