package io.promptrank.kafka.broker;

import com.google.common.collect.Maps;
import io.promptrank.kafka.client.Causes;
import io.promptrank.kafka.client.RecordLimit;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.utils.Time;
import org.jspecify.annotations.Nullable;

/** One real KRaft node in this process, broker and controller both, on loopback only. */
public final class EmbeddedBroker implements Closeable {
  private static final String HOST = "127.0.0.1";
  private static final int NODE_ID = 1;
  private static final String CONTROLLER = "CONTROLLER";

  private final KafkaRaftServer server;
  private final BrokerFolder folder;
  private final int port;

  private EmbeddedBroker(KafkaRaftServer server, BrokerFolder folder, int port) {
    this.server = server;
    this.folder = folder;
    this.port = port;
  }

  /**
   * Returns once the broker takes requests.
   *
   * @param port 0 for any free one
   * @param dataDir where topics outlive the broker; null for a folder that is deleted on closing
   */
  public static EmbeddedBroker start(int port, @Nullable Path dataDir, RecordLimit limit)
      throws IOException {
    return start(port, dataDir, limit, settings -> {});
  }

  /** {@code edit} may change the broker's settings. */
  static EmbeddedBroker start(
      int port, @Nullable Path dataDir, RecordLimit limit, Consumer<Map<String, String>> edit)
      throws IOException {
    int clientPort;
    int controllerPort;
    try (ServerSocket client = bind(port);
        ServerSocket controller = bind(0)) {
      clientPort = client.getLocalPort();
      controllerPort = controller.getLocalPort();
    }
    BrokerFolder folder = BrokerFolder.take(dataDir);
    try {
      folder.format(NODE_ID, CONTROLLER);
      var settings = settings(clientPort, controllerPort, folder.logs(), limit);
      edit.accept(settings);
      var server = new KafkaRaftServer(new KafkaConfig(settings, false), Time.SYSTEM);
      startOrShutDown(server);
      return new EmbeddedBroker(server, folder, clientPort);
    } catch (IOException | RuntimeException e) {
      folder.close();
      throw new IOException("The embedded broker did not start: " + Causes.describe(e), e);
    }
  }

  /** Fails as {@link #start} would on a busy port, for callers with slow work to do first. */
  public static void requireFree(int port) throws IOException {
    bind(port).close();
  }

  private static ServerSocket bind(int port) throws IOException {
    ServerSocket socket = new ServerSocket();
    try {
      socket.bind(new InetSocketAddress(InetAddress.getAllByName(HOST)[0], port));
      return socket;
    } catch (BindException e) {
      socket.close();
      throw new IOException(
          "Cannot listen on port %d: %s. Choose another with --port."
              .formatted(port, e.getMessage()),
          e);
    }
  }

  private static void startOrShutDown(KafkaRaftServer server) {
    try {
      server.startup();
    } catch (RuntimeException e) {
      server.shutdown();
      throw e;
    }
  }

  private static Map<String, String> settings(
      int clientPort, int controllerPort, Path logs, RecordLimit limit) throws IOException {
    String clients = "PLAINTEXT://" + HOST + ":" + clientPort;
    String controller = HOST + ":" + controllerPort;
    Properties fixed = new Properties();
    try (InputStream in = EmbeddedBroker.class.getResourceAsStream("broker.properties")) {
      fixed.load(in);
    }
    Map<String, String> settings = new HashMap<>(Maps.fromProperties(fixed));
    settings.put("process.roles", "broker,controller");
    settings.put("node.id", String.valueOf(NODE_ID));
    settings.put("listeners", clients + "," + CONTROLLER + "://" + controller);
    settings.put("advertised.listeners", clients);
    settings.put("controller.listener.names", CONTROLLER);
    settings.put("controller.quorum.voters", NODE_ID + "@" + controller);
    settings.put("log.dirs", logs.toString());
    settings.put("message.max.bytes", String.valueOf(limit.batchBytes()));
    settings.put(
        "socket.request.max.bytes", String.valueOf(Math.max(100 << 20, 2 * limit.batchBytes())));
    return settings;
  }

  /** What clients give as {@code bootstrap.servers}. */
  public String address() {
    return HOST + ":" + port;
  }

  @Override
  public void close() throws IOException {
    try (folder) {
      server.shutdown();
      server.awaitShutdown();
    }
  }
}
