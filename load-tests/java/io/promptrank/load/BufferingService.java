package io.promptrank.load;

import io.promptrank.KeyphraseExtractor;
import io.promptrank.codec.Decoded;
import io.promptrank.codec.Event;
import io.promptrank.codec.Records;
import io.promptrank.codec.TopicFormats;
import io.promptrank.service.Topics;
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
    TopicFormats formats = TopicFormats.defaults();
    for (Record<byte[], byte[]> record : batch) {
      Decoded decoded = Records.decode(formats.input(), record.value());
      Event event =
          Event.of(decoded, extractor.extract(decoded.document()), formats.output(), null);
      context()
          .forward(record.withValue(formats.value(formats.output().record(event, decoded.row()))));
    }
    batch.clear();
  }
}
