package io.github.odpshadoop.it.cluster;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import org.apache.commons.io.IOUtils;

/** A network between a client and a server on loopback, which a test can cut. */
final class Relay implements Closeable {
  private final ServerSocket entrance = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();
  private volatile boolean cut;

  Relay(InetSocketAddress server) throws IOException {
    untilClosed(
        () -> {
          while (!entrance.isClosed()) {
            Socket near = entrance.accept();
            Socket far = new Socket(server.getAddress(), server.getPort());
            Collections.addAll(open, near, far);
            untilClosed(() -> near.getInputStream().transferTo(far.getOutputStream()));
            untilClosed(() -> far.getInputStream().transferTo(near.getOutputStream()));
            setCut(cut);
          }
          return 0L;
        });
  }

  /** A closed socket ends the work with an exception, which the task keeps. */
  private static void untilClosed(Callable<Long> work) {
    Thread thread = new Thread(new FutureTask<>(work), "relay");
    thread.setDaemon(true);
    thread.start();
  }

  String address() {
    return "127.0.0.1:" + entrance.getLocalPort();
  }

  synchronized void setCut(boolean isCut) {
    cut = isCut;
    if (isCut) {
      open.forEach(IOUtils::closeQuietly);
    }
  }

  @Override
  public void close() throws IOException {
    entrance.close();
    setCut(true);
  }
}
