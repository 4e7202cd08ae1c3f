"""Where the server listens, the names that it answers to, and its certificate."""

import datetime
import errno
import ipaddress
import socket
import ssl
from dataclasses import dataclass
from pathlib import Path

import psutil
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from kcare_core import storage
from kcare_core.codes import ConfigError
from kcare_core.config.setup import FIRST_WEB_PORT, Settings

PORTS = 100
LOOPBACK = ("127.0.0.1", "localhost", "::1")
VALID, RENEWED = datetime.timedelta(days=800), datetime.timedelta(days=30)
"""How long a new certificate is valid, and how long before its end it is RENEWED.

A phone refuses a certificate that is valid for much longer.
"""


@dataclass(frozen=True)
class Address:
    """The server's listening socket, its host names and its certificate."""

    listener: socket.socket
    hosts: tuple[str, ...]
    """The names that the server answers to. The first is the one to tell people."""
    certificate: Path | None

    @property
    def url(self) -> str:
        host = f"[{self.hosts[0]}]" if ":" in self.hosts[0] else self.hosts[0]
        return f"http{'s' * bool(self.certificate)}://{host}:{self.listener.getsockname()[1]}"


def listen(settings: Settings) -> Address:
    """Bind the server's socket, and return its Address. Raises ConfigError.

    Beyond loopback, it uses a self-signed certificate unless the settings give one.
    """
    certificate = Path(settings.web_certificate).expanduser() if settings.web_certificate else None
    named = _names_in(certificate) if certificate else []
    listener = _bind(settings.web_host, settings.web_port)
    bound = ipaddress.ip_address(listener.getsockname()[0])
    hosts = _addresses(listener.family) if bound.is_unspecified else [str(bound)]
    if not bound.is_loopback:
        machine = socket.gethostname().lower()
        hosts += [machine, f"{machine}.local"] * machine.isascii()
    hosts += [] if bound.is_unspecified else [settings.web_host.lower()]
    hosts = list(dict.fromkeys((*named, *hosts, *LOOPBACK)))
    if not (certificate or bound.is_loopback):
        certificate = self_signed(hosts)
    return Address(listener, tuple(hosts), certificate)


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for tried in [port] if port else range(FIRST_WEB_PORT, FIRST_WEB_PORT + PORTS):
        try:
            listener = socket.create_server((host, tried), family=family)
        except OSError as error:
            if port or error.errno != errno.EADDRINUSE:
                raise ConfigError(f"web_host, web_port: {error.strerror}") from error
        else:
            # asyncio sets this only on sockets that it made, and without it each reply waits 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            return listener
    raise ConfigError(f"web_port: none of the {PORTS} ports from {FIRST_WEB_PORT} is free")


def _addresses(family: int) -> list[str]:
    """Return this machine's reachable IP addresses, those of a home network first."""
    found = [
        a.address for each in psutil.net_if_addrs().values() for a in each if a.family == family
    ]
    reachable = [a for a in found if "%" not in a and not ipaddress.ip_address(a).is_loopback]
    return sorted(reachable, key=lambda address: not address.startswith("192.168."))


def _names_in(file: Path) -> list[str]:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(file, password="")
        extensions = x509.load_pem_x509_certificate(file.read_bytes()).extensions
        names = extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (OSError, ValueError, x509.ExtensionNotFound) as error:
        wanted = "expected a PEM file with a certificate that names its hosts, and its key"
        raise ConfigError(f"web_certificate: {file}: {wanted}: {error}") from error
    return [str(name.value).lower() for name in names if "*" not in str(name.value)]


def self_signed(hosts: list[str]) -> Path:
    """Return the PEM file of a self-signed certificate for `hosts`, with its key.

    It is reused while it fits, so that a phone is asked to trust it only once.
    """
    file, now = (
        storage.folder("web") / "certificate.pem",
        datetime.datetime.now(datetime.timezone.utc),
    )
    if file.exists() and set(hosts) <= set(_names_in(file)):
        ends = x509.load_pem_x509_certificate(file.read_bytes()).not_valid_after_utc
        if now + RENEWED < ends:
            return file
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "kcare")])
    validity = now - datetime.timedelta(days=1), now + VALID
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), *validity
        )
        .add_extension(x509.SubjectAlternativeName(map(_general, hosts)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, private = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    (draft := file.with_suffix(".new")).touch(0o600)
    draft.write_bytes(
        certificate.public_bytes(pem)
        + key.private_bytes(pem, private, serialization.NoEncryption())
    )
    return draft.replace(file)


def _general(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)
