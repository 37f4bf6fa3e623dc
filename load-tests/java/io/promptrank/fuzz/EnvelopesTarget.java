package io.promptrank.fuzz;

import io.promptrank.record.InputRecord;
import io.promptrank.record.RecordDecoder;
import io.promptrank.record.RecordFormats;
import io.promptrank.record.event.Event;
import io.promptrank.record.event.OutputSettings;
import io.promptrank.record.input.InputSettings;
import java.util.List;

/** Any value, and any key, gives a document or an outcome, and never an exception. */
public final class EnvelopesTarget {
  private static final RecordDecoder DECODER =
      new RecordDecoder(RecordFormats.of(InputSettings.DEFAULT, OutputSettings.DEFAULT));
  private static final Event.Source SOURCE = new Event.Source("documents", 0, 0, 0);

  private EnvelopesTarget() {}

  public static void fuzzerTestOneInput(byte[] input) {
    DECODER.decode(new InputRecord(null, input, name -> null, SOURCE));
    DECODER.decode(new InputRecord(input, null, name -> null, SOURCE));
  }

  public static List<byte[]> seeds() {
    return Seeds.of(
        """
        {"id":1,"title":"Pumps","text":"A pump.","options":{"top_k":3,"vocabulary":["pump"]}}""",
        """
        {"schema":{"type":"struct"},"payload":{"id":"a","text":"A pump.","__deleted":"true"}}""",
        """
        {"before":{"id":1,"text":"Old"},"after":{"id":1,"text":"__debezium_unavailable_value"},\
        "source":{"connector":"postgresql"},"op":"u"}""",
        """
        {"after":"{\\"_id\\":{\\"$oid\\":\\"a1\\"},\\"text\\":\\"A pump.\\"}",\
        "source":{"connector":"mongodb"},"op":"c"}""",
        """
        {"database":"d","table":"t","type":"update","ts":1,"data":{"id":1,"text":"A"},"old":{"text":"B"}}""",
        """
        {"database":"d","table":"t","type":"INSERT","isDdl":false,"pkNames":["id"],"data":[{"id":"1","text":"A"}]}""",
        """
        {"specversion":"1.0","id":"e","source":"/s","type":"t","data":{"text":"A pump.","n":NaN}}""",
        "\"{\\\"text\\\":\\\"A pump.\\\"}\"");
  }
}
