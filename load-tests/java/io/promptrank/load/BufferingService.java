package io.promptrank.load;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.kafka.admin.Topics;
import io.promptrank.record.Outcome;
import io.promptrank.record.RecordFormats;
import io.promptrank.record.RecordProcessor;
import io.promptrank.record.Records;
import io.promptrank.record.event.OutputSettings;
import io.promptrank.record.input.InputSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/**
 * A service with the usual mistake, to show that the checker finds it: records wait on the heap to
 * be done in a batch, while their offsets are committed. Its argument is the brokers.
 */
public final class BufferingService extends ContextualProcessor<byte[], byte[], byte[], byte[]> {
  private final List<Record<byte[], byte[]>> batch = new ArrayList<>();
  private final KeyphraseExtractor extractor;

  private BufferingService(KeyphraseExtractor extractor) {
    this.extractor = extractor;
  }

  public static void main(String[] args) throws IOException {
    KeyphraseExtractor extractor = FaultRun.library();
    var in = new ByteArrayDeserializer();
    var out = new ByteArraySerializer();
    Topology topology =
        new Topology()
            .addSource("in", in, in, Topics.DEFAULT.input())
            .addProcessor("batch", () -> new BufferingService(extractor), "in")
            .addSink("out", Topics.DEFAULT.output(), out, out, "batch");
    Properties properties = new Properties();
    properties.putAll(FaultRun.TIMEOUTS);
    properties.putAll(
        Map.of(
            "bootstrap.servers",
            args[0],
            "application.id",
            Topics.DEFAULT.applicationId(),
            "processing.guarantee",
            "exactly_once_v2"));
    new KafkaStreams(topology, properties).start();
  }

  @Override
  public void init(ProcessorContext<byte[], byte[]> context) {
    super.init(context);
    context.schedule(Duration.ofSeconds(2), PunctuationType.WALL_CLOCK_TIME, now -> flush());
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    batch.add(record);
  }

  private void flush() {
    RecordFormats formats = RecordFormats.of(InputSettings.DEFAULT, OutputSettings.DEFAULT);
    RecordProcessor processor = new RecordProcessor(formats, extractor::extract);
    for (Record<byte[], byte[]> record : batch) {
      var done =
          (Outcome.Extracted) processor.process(Records.decode(formats.input(), record.value()));
      context().forward(record.withValue(formats.value(done.json())));
    }
    batch.clear();
  }
}
