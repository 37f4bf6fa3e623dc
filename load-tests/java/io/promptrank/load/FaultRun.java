package io.promptrank.load;

import static org.awaitility.Awaitility.await;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.TestModels;
import io.promptrank.cli.Main;
import io.promptrank.kafka.admin.Topics;
import io.promptrank.record.avro.RegistryStub;
import io.promptrank.stream.Guarantee;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.NewPartitions;

/** Services and brokers in processes of their own, under load, and a seeded schedule of faults. */
final class FaultRun {
  /** Short, so that a run has many recoveries. */
  static final Map<String, String> TIMEOUTS =
      Map.of(
          "session.timeout.ms",
          "4000",
          "heartbeat.interval.ms",
          "500",
          "producer.transaction.timeout.ms",
          "5000",
          "request.timeout.ms",
          "10000");

  private static final Duration PAST_THE_TIMEOUTS = Duration.ofSeconds(7);
  private static final int MAX_WORDS = 500;
  private static final int PARTITIONS = 6;
  private static final int A_SECOND = 2;
  private static final int BURST = 45;

  private static final List<Saboteur.Harm> HARMS =
      List.of(
          Saboteur.Harm.EXCEPTION,
          Saboteur.Harm.STACK_OVERFLOW,
          Saboteur.Harm.OUT_OF_MEMORY,
          Saboteur.Harm.CRASH);

  enum Fault {
    KILL,
    PAUSE,
    TERMINATE,
    SCALE,
    KILL_LEADER,
    REGISTRY_AWAY,
    ABORT_UPSTREAM,
    MALFORMED,
    POISON,
    DELETE_TOPIC,
    ADD_PARTITION,
    STALL_NETWORK
  }

  private final Guarantee guarantee;
  private final boolean buffering;
  private final Random random;
  private final Texts texts = Texts.ofLengths(300, 8, 20, 40);
  private final List<Program> services = new ArrayList<>();
  private Brokers brokers;
  private RegistryStub registry;
  private Workload load;
  private Audit audit;
  private long slowestStopMs;
  private int badExits;
  private int partitions = PARTITIONS;
  private long slowestDiscoveryMs;
  private volatile boolean trickling = true;

  /** With {@code buffering}, the service is one that loses records, and the only fault a kill. */
  FaultRun(Guarantee guarantee, boolean buffering, long seed) throws IOException {
    this.guarantee = guarantee;
    this.buffering = buffering;
    this.random = new Random(seed);
  }

  static KeyphraseExtractor library() throws IOException {
    return KeyphraseExtractor.builder()
        .model(TestModels.SMALL)
        .maxDocumentWords(MAX_WORDS)
        .maxWindows(1)
        .build();
  }

  /** Tells whether the promise was kept. */
  boolean run(int faults, int documents) throws Exception {
    ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    try (KeyphraseExtractor library = library();
        Brokers cluster = new Brokers();
        RegistryStub stub = new RegistryStub();
        Workload workload =
            new Workload(cluster.servers, Topics.DEFAULT.input(), texts, random.nextLong());
        Audit reader = Trials.audit(cluster.servers, Topics.DEFAULT, PARTITIONS)) {
      brokers = cluster;
      registry = stub;
      load = workload;
      load.keepKeysWithin(PARTITIONS);
      audit = reader;
      services.add(service());
      var unused =
          clock.scheduleAtFixedRate(
              () -> load.documents(trickling ? 1 : 0), 0, 1000 / A_SECOND, TimeUnit.MILLISECONDS);
      Map<Fault, Integer> counts = new TreeMap<>();
      List<Fault> deck = new ArrayList<>();
      for (int done = 0; done < faults; done++) {
        if (deck.isEmpty()) {
          deck.addAll(buffering ? List.of(Fault.KILL) : List.of(Fault.values()));
          Collections.shuffle(deck, random);
        }
        Fault fault = deck.remove(0);
        awaitFlow();
        System.out.printf(
            "%tT  fault %d, after %d records: %s%n",
            LocalTime.now(ZoneOffset.UTC), done + 1, load.serial(), fault);
        inject(
            fault,
            Math.max(BURST, (int) ((documents - load.serial()) / (faults - done)) - 8 * A_SECOND));
        counts.merge(fault, 1, Integer::sum);
      }
      awaitFlow();
      clock.shutdown();
      clock.awaitTermination(1, TimeUnit.MINUTES);
      // Aborted records have serial numbers too.
      load.documents(
          (int)
              Math.max(
                  0,
                  documents + 16L * counts.getOrDefault(Fault.ABORT_UPSTREAM, 0) - load.serial()));
      load.flush();
      audit.drain(Duration.ofSeconds(buffering ? 10 : 60));
      stop(services.remove(0));
      Thread.sleep(PAST_THE_TIMEOUTS.toMillis());
      Checker.Findings findings = audit.findings(texts, library);
      long open = audit.openTransactions();
      System.out.printf(
          "%nFaults: %s%n%s%n%d transactions open, %d unplanned or failed exits, slowest stop %.1f s, slowest new partition %.1f s%n",
          counts, findings, open, badExits, slowestStopMs / 1e3, slowestDiscoveryMs / 1e3);
      return findings.keeps(guarantee) && open == 0 && badExits == 0;
    } finally {
      clock.shutdownNow();
      services.forEach(Program::kill);
    }
  }

  private void inject(Fault fault, int burst) throws Exception {
    switch (fault) {
      case KILL -> {
        makeBusy(burst);
        services.remove(0).kill();
        services.add(service());
      }
      case PAUSE -> {
        makeBusy(burst);
        services.get(0).signal("STOP");
        Thread.sleep(PAST_THE_TIMEOUTS.toMillis());
        services.get(0).signal("CONT");
      }
      case TERMINATE -> {
        makeBusy(2 * burst);
        stop(services.remove(0));
        services.add(service());
      }
      case SCALE -> scale(burst);
      case KILL_LEADER -> {
        makeBusy(burst);
        int node =
            brokers.killLeader(
                random.nextBoolean() ? Topics.DEFAULT.input() : Topics.DEFAULT.output(),
                random.nextInt(PARTITIONS));
        Thread.sleep(1000 + random.nextInt(4000));
        brokers.start(node);
      }
      case REGISTRY_AWAY -> {
        registry.failWith = 503;
        load.evolve(registry);
        load.documents(burst);
        Thread.sleep(1000 + random.nextInt((int) PAST_THE_TIMEOUTS.toMillis()));
        registry.failWith = 0;
      }
      case ABORT_UPSTREAM -> {
        load.documents(burst);
        load.abortedTransactions();
      }
      case MALFORMED -> {
        load.malformedAndTombstones();
        load.documents(burst);
      }
      case POISON -> poison(burst);
      case DELETE_TOPIC -> deleteTopic(burst);
      case ADD_PARTITION -> addPartition();
      case STALL_NETWORK -> {
        makeBusy(burst);
        List<StallingProxy> stalled =
            random.nextBoolean()
                ? brokers.proxies
                : List.of(brokers.proxies.get(random.nextInt(brokers.proxies.size())));
        stalled.forEach(StallingProxy::stall);
        Thread.sleep(1000 + random.nextInt(2 * (int) PAST_THE_TIMEOUTS.toMillis()));
        boolean cut = random.nextBoolean();
        stalled.forEach(proxy -> proxy.resume(cut));
      }
    }
  }

  /**
   * Among good records, one that fails or ends the process. The service is started as often as it
   * dies.
   */
  private void poison(int burst) {
    Saboteur.Harm harm = HARMS.get(random.nextInt(HARMS.size()));
    load.documents(burst / 2);
    long serial = load.poison(harm);
    load.documents(burst / 2);
    boolean deadly = harm == Saboteur.Harm.CRASH || harm == Saboteur.Harm.OUT_OF_MEMORY;
    audit.awaitOutcomeOf(serial, () -> restartTheFallen(deadly));
  }

  /** What is on a topic goes with it, so the audit reads it all first. */
  private void deleteTopic(int burst) throws Exception {
    String topic = random.nextBoolean() ? Topics.DEFAULT.output() : Topics.DEFAULT.deadLetters();
    trickling = false;
    Thread.sleep(1000 / A_SECOND);
    load.flush();
    audit.drain(Duration.ofMinutes(2));
    audit.leave(topic);
    brokers.admin.deleteTopics(List.of(topic)).all().get();
    // A broker that has not yet heard of it would still take records.
    Thread.sleep(2000);
    trickling = true;
    load.malformedAndTombstones();
    load.documents(burst);
    Program stopped = services.remove(0);
    await().atMost(Duration.ofMinutes(1)).until(() -> !stopped.isAlive());
    if (stopped.status() != 1 || !stopped.log().contains("\"" + topic + "\" was deleted")) {
      badExits++;
      System.out.println("A service did not name the deleted topic. See " + stopped);
    }
    services.add(service());
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInSameThread()
        .until(() -> audit.follows(topic, partitions));
  }

  private void addPartition() throws Exception {
    String input = Topics.DEFAULT.input();
    long start = System.nanoTime();
    brokers
        .admin
        .createPartitions(Map.of(input, NewPartitions.increaseTo(++partitions)))
        .all()
        .get();
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInSameThread()
        .until(() -> audit.follows(input, partitions));
    audit.awaitOutcomeOf(load.documentIn(partitions - 1), () -> restartTheFallen(false));
    slowestDiscoveryMs = Math.max(slowestDiscoveryMs, (System.nanoTime() - start) / 1_000_000);
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> brokers.partitionCount(Topics.DEFAULT.retries()) == partitions);
  }

  /**
   * From one instance to three and back. One may be paused meanwhile, so that it wakes as a zombie.
   */
  private void scale(int burst) throws Exception {
    services.add(service());
    services.add(service());
    String group = Topics.DEFAULT.applicationId();
    await()
        .atMost(Duration.ofMinutes(2))
        .ignoreExceptions()
        .until(
            () ->
                brokers
                        .admin
                        .describeConsumerGroups(List.of(group))
                        .all()
                        .get()
                        .get(group)
                        .members()
                        .size()
                    == 3);
    makeBusy(burst);
    if (random.nextBoolean()) {
      services.get(0).signal("STOP");
      Thread.sleep(PAST_THE_TIMEOUTS.toMillis());
      services.get(0).signal("CONT");
      awaitFlow();
    }
    stop(services.remove(2));
    stop(services.remove(0));
  }

  /** Returns at some moment when the service is inside the model. */
  private void makeBusy(int documents) throws InterruptedException {
    load.documents(documents);
    load.flush();
    Thread.sleep(50 + random.nextInt(400));
  }

  /** Waits until a record that is published from now on has its outcome. */
  private void awaitFlow() {
    audit.awaitOutcomeFrom(load.serial(), () -> restartTheFallen(false));
  }

  /**
   * An exit that was not planned fails the run, which goes on so that the outcomes are still
   * checked.
   */
  private void restartTheFallen(boolean planned) {
    for (int i = 0; i < services.size(); i++) {
      if (!services.get(i).isAlive()) {
        if (!planned) {
          badExits++;
          System.out.println("A service stopped by itself. See " + services.get(i));
        }
        try {
          services.set(i, service());
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
  }

  private void stop(Program service) {
    long start = System.nanoTime();
    if (service.terminate() != 0 && !buffering) {
      badExits++;
      System.out.println("A service did not exit with 0. See " + service);
    }
    slowestStopMs = Math.max(slowestStopMs, (System.nanoTime() - start) / 1_000_000);
  }

  private Program service() throws IOException {
    if (buffering) {
      return Program.java(BufferingService.class, List.of(brokers.servers));
    }
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "run",
                "--bootstrap-servers=" + brokers.proxiedServers,
                "--kafka=" + Saboteur.PROPERTY + "=" + Saboteur.class.getName(),
                "--schema-registry=" + registry.url(),
                "--http-port=0",
                "--model=" + TestModels.SMALL,
                "--max-document-words=" + MAX_WORDS,
                "--max-windows=1",
                "--guarantee=" + guarantee.name().replace('_', '-')));
    TIMEOUTS.forEach((name, value) -> arguments.add("--kafka=" + name + "=" + value));
    return Program.java(Main.class, arguments);
  }
}
