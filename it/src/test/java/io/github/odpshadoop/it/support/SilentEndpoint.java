package io.github.odpshadoop.it.support;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/** A loopback address to give the SDK in place of Alibaba's service. It never answers. */
public final class SilentEndpoint implements Closeable {
  private final ServerSocketChannel server = ServerSocketChannel.open();

  public SilentEndpoint() throws IOException {
    server
        .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
        .configureBlocking(false);
  }

  public String url() {
    return "http://localhost:" + server.socket().getLocalPort() + "/api";
  }

  public boolean wasContacted() throws IOException {
    try (SocketChannel caller = server.accept()) {
      return caller != null;
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
