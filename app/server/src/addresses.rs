//! Where others can reach this computer.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

/// The name of each network that this computer is on, and its address there.
pub fn networks() -> Vec<(String, IpAddr)> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let shared =
        interfaces.filter(|it| it.ip().is_ipv4() && !it.is_loopback() && !it.is_link_local());
    shared.map(|it| (it.name.clone(), it.ip())).collect()
}

/// The URL of a server that listens on `address`. One that listens on every network is named by the first.
pub(crate) fn url(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(
            networks()
                .first()
                .map_or(Ipv4Addr::LOCALHOST.into(), |(_, ip)| *ip),
        );
    }
    format!("http://{address}")
}
