package io.promptrank.record.envelope;

import static io.promptrank.record.avro.AvroBytes.quoted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import io.promptrank.document.Markup;
import io.promptrank.record.Content;
import io.promptrank.record.Decoded;
import io.promptrank.record.Outcome;
import io.promptrank.record.Records;
import io.promptrank.record.input.InputSettings;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class EnvelopesTest {
  private static final String MAXWELL = "{'database':'d','table':'t','ts':1,'type':'%s','data':%s}";
  private static final String CANAL =
      "{'id':31,'database':'d','table':'t','ts':1,'isDdl':false,'pkNames':%s,'type':'%s','data':%s,'old':%s}";
  private static final String CLOUD_EVENT =
      "{'specversion':'1.0','id':'evt','source':'/s','type':'t','subject':'about',%s}";
  private static final String MONGO =
      "{'op':'u','source':{'connector':'mongodb'},'after':null,'updateDescription':{'updatedFields':%s,'removedFields':%s}}";
  private static final String KCAT = "{'topic':'t','partition':0,'offset':4,'key':%s,'payload':%s}";
  private static final String DOCUMENT = "{'id':7,'text':'Tea'}";

  @Test
  void maxwellsBootstrapGivesRowsAndItsOtherMessagesNone() {
    assertThat(read(MAXWELL.formatted("bootstrap-insert", DOCUMENT)))
        .containsExactly("7: text=Tea");
    for (String text : List.of("text", "data.text")) {
      assertThat(read(MAXWELL.formatted("bootstrap-start", "{}"), "id", text))
          .containsExactly("NoRow");
      assertThat(read("{'type':'database-drop','database':'d','ts':1,'sql':'drop'}", "id", text))
          .containsExactly("NoRow");
    }
  }

  @Test
  void aRowThatOnlyResemblesAnEnvelopeIsReadAsItStands() {
    assertThat(read("{'id':1,'text':'Milk','type':'delete','data':{'id':7,'text':'Tea'}}"))
        .containsExactly("1: text=Milk");
    assertThat(read("{'id':1,'type':'delete','data':{'text':'Tea'}}", "id", "data.text"))
        .containsExactly("1: data.text=Tea");
    assertThat(read(MAXWELL.formatted("delete", DOCUMENT + ",'id':1,'text':'Milk'")))
        .containsExactly("1: text=Milk");
    assertThat(read(CLOUD_EVENT.formatted("'text':'Milk','data':" + DOCUMENT)))
        .containsExactly("evt: text=Milk");
  }

  @Test
  void pathsIntoAnEnvelopeGiveTheFieldsThatTheyName() {
    String row = "{'id':7,'title':'Drinks','text':'Tea'}";

    assertThat(read(MAXWELL.formatted("insert", row), "data.id", "data.text"))
        .containsExactly("7: data.text=Tea");
    assertThat(read(MAXWELL.formatted("delete", row), "data.id", "data.text"))
        .containsExactly("delete 7");
    assertThat(read(CLOUD_EVENT.formatted("'data':" + row), "id", "data.text"))
        .containsExactly("evt: data.text=Tea");
    assertThat(read(CLOUD_EVENT.formatted("'data':" + row), "subject", "text"))
        .containsExactly("about: title=Drinks, text=Tea");
  }

  @Test
  void aTablesColumnMayBeCalledData() {
    assertThat(read(MAXWELL.formatted("insert", "{'id':7,'data':'Tea'}"), "id", "data"))
        .containsExactly("7: data=Tea");
    assertThat(read(CANAL.formatted(null, "QUERY", null, null), "id", "data"))
        .containsExactly("NoRow");
  }

  @Test
  void canalsRowsNeverShareAnId() {
    String rows = "[{'a':'1','b':'x','text':'Tea'},{'a':'2','b':'x','text':'Milk'}]";

    assertThat(read(CANAL.formatted("['a']", "INSERT", rows, null)))
        .containsExactly("1: text=Tea", "2: text=Milk");
    assertThat(read(CANAL.formatted("['a','b']", "DELETE", rows, null)))
        .containsExactly(quoted("delete ['1','x']"), quoted("delete ['2','x']"));
    assertThat(read(CANAL.formatted(null, "INSERT", rows, null), "id", "data.0.text"))
        .containsExactly("key/1: data.0.text=Tea", "key/2: data.0.text=Milk");
  }

  @Test
  void anUpdateOfTheIdDeletesTheOldOne() {
    String rows = "[{'id':'7','text':'Tea'},{'id':'9','text':'Milk'}]";
    String update = CANAL.formatted("['id']", "UPDATE", rows, "[{'text':'Coffee'},{'id':'8'}]");

    assertThat(read(update)).containsExactly("7: text=Tea", "delete 8", "9: text=Milk");
    assertThat(read(update, "data.0.id", "data.0.text")).element(1).isEqualTo("delete 8");
    assertThat(read(MAXWELL.formatted("update", DOCUMENT + ",'old':{'id':6}")))
        .containsExactly("delete 6", "7: text=Tea");
  }

  @Test
  void canalsRowsHaveALimit() {
    assertThat(read(CANAL.formatted(null, "INSERT", "[" + "{},".repeat(10_000) + "{}]", null)))
        .containsExactly("too_large: 10001 rows, over the limit of 10000 for one record.");
  }

  @Test
  void aCloudEventsDataMayBeAStringOrBase64() {
    String encoded = CLOUD_EVENT.formatted("'data_base64':'" + base64(quoted(DOCUMENT)) + "'");

    assertThat(read(encoded)).containsExactly("7: text=Tea");
    assertThat(read(encoded, "data.id", "data.text")).containsExactly("7: data.text=Tea");
    assertThat(read(CLOUD_EVENT.formatted("'data':" + string(DOCUMENT))))
        .containsExactly("7: text=Tea");
    assertThat(read(CLOUD_EVENT.formatted("'data':'Tea'"))).containsExactly("evt: text=Tea");
    assertThat(read(CLOUD_EVENT.formatted("'data_base64':'" + base64("Thé") + "'")))
        .containsExactly("evt: text=Thé");
    assertThat(read(CLOUD_EVENT.formatted("'data_base64':'/9j/'")))
        .containsExactly("malformed: its content is binary data, not text in UTF-8.");
    assertThat(read(CLOUD_EVENT.formatted("'data_base64':'?'")))
        .containsExactly("malformed: field \"data_base64\" is not Base64.");
  }

  @Test
  void aCloudEventsContentTypeGivesTheMarkup() {
    String event =
        CLOUD_EVENT.formatted("'datacontenttype':'text/markdown; charset=utf-8','data':'# Tea'");

    assertThat(Records.decode(InputSettings.DEFAULT, bytes(event)).document().options().markup())
        .isEqualTo(Markup.MARKDOWN);
  }

  @Test
  void aCloudEventMayHoldDebeziumsChange() {
    String change =
        "'iodebeziumop':'%s','iodebeziumconnector':'postgresql','data':{'before':%s,'after':%s}";

    assertThat(read(CLOUD_EVENT.formatted(change.formatted("c", null, DOCUMENT))))
        .containsExactly("7: text=Tea");
    assertThat(read(CLOUD_EVENT.formatted(change.formatted("d", DOCUMENT, null))))
        .containsExactly("delete 7");
  }

  @Test
  void anUpdateFromMongoIsADocumentOnlyIfItHasEveryText() {
    String text = MONGO.formatted(string("{'text':'Tea'}"), null);

    assertThat(read(text)).containsExactly("key: text=Tea");
    assertThat(read(MONGO.formatted(string("{'body.text':'Tea'}"), null), "id", "body.text"))
        .containsExactly("key: body.text=Tea");
    assertThat(read(MONGO.formatted(null, "['body']"), "id", "body.text"))
        .containsExactly("key: body.text=");
    assertThat(read(MONGO.formatted(string("{'title':'Tea'}"), null))).containsExactly("SameText");
    assertThat(read(text, "id", "text", "notes"))
        .singleElement()
        .asString()
        .contains("missing_text", "\"notes\"", "change_streams_update_full");
  }

  @Test
  void mongosTypedIdIsItsValue() {
    assertThat(read("{'_id':{'$oid':'69a5'},'text':'Tea'}", "_id", "text"))
        .containsExactly("69a5: text=Tea");
  }

  @Test
  void kcatsLineIsItsPayloadAndANullOneDeletesItsKey() {
    assertThat(read(KCAT.formatted("'k'", string(DOCUMENT)))).containsExactly("7: text=Tea");
    assertThat(read(KCAT.formatted("'k'", "'Tea'"))).containsExactly("k: text=Tea");
    assertThat(read(KCAT.formatted("'k'", null), "payload.id", "payload.text"))
        .containsExactly("delete k");
    assertThat(read(KCAT.formatted(string("{'id':7}"), null))).containsExactly("delete 7");
  }

  @Test
  void aStringOfJsonIsReadAsWhatItHolds() {
    assertThat(read(string(string(DOCUMENT)))).containsExactly("7: text=Tea");
    assertThat(read(string("{\n  'text': 'Tea'\n}"))).containsExactly("key: text=Tea");
    assertThat(read(string("Tea\nand milk"))).containsExactly("key: text=Tea\nand milk");
    assertThat(read("'Tea', she said")).containsExactly(quoted("key: text='Tea', she said"));
    assertThat(read("{'schema':null,'payload':'{Draft} Tea'}"))
        .containsExactly("key: text={Draft} Tea");
    assertThat(read("{'log':" + string("{'msg':'Tea'}") + "}"))
        .singleElement()
        .asString()
        .contains("Its text fields are: log.msg.");
  }

  @Test
  void envelopesNestOnlySoFar() {
    assertThat(read("{'schema':null,'payload':".repeat(9) + DOCUMENT + "}".repeat(9)))
        .singleElement()
        .asString()
        .startsWith("too_large: more envelopes");
  }

  @Test
  void notANumberIsNull() {
    assertThat(read("{'id':NaN,'title':NaN,'text':'NaN','x':[-Infinity]}"))
        .containsExactly("key: text=NaN");
  }

  @Test
  void connectsBytesAreText() {
    String schema = "{'type':'struct','fields':[{'field':'text','type':'bytes'}]}";

    assertThat(read("{'schema':%s,'payload':{'text':'%s'}}".formatted(schema, base64("Thé"))))
        .containsExactly("key: text=Thé");
  }

  @Test
  void anUnchangedColumnOfAnyTypeIsDropped() {
    String mark = "__debezium_unavailable_value";
    String hstore = "{'%s':'%s'}".formatted(mark, mark);
    for (String form :
        List.of(
            "['" + mark + "']",
            "['" + base64(mark) + "']",
            Arrays.toString(mark.getBytes(UTF_8)),
            "['" + UUID.nameUUIDFromBytes(mark.getBytes(UTF_8)) + "']",
            hstore,
            string(hstore))) {
      String row = "{'text':'Tea','kept':[95],'large':" + form + "}";

      assertThat(Records.decode(InputSettings.DEFAULT, bytes(row)).row().toJson())
          .as(form)
          .isEqualTo(bytes("{'text':'Tea','kept':[95]}"));
      assertThat(read(row, "id", "large.body")).as(form).containsExactly("SameText");
    }
  }

  private static List<String> read(String value) {
    return read(value, "id", "text");
  }

  private static List<String> read(String value, String id, String... texts) {
    return Content.of(() -> Records.content(Records.fields(id, texts), bytes(value)))
        .parts()
        .map(EnvelopesTest::describe)
        .toList();
  }

  private static String describe(Content content) {
    if (content instanceof Decoded read) {
      return read.document().fields().stream()
          .map(field -> field.path() + "=" + field.text())
          .collect(joining(", ", read.id() + ": ", ""));
    } else if (content instanceof Outcome.Refused refused) {
      return refused.fault().code() + ": " + refused.fault().getMessage();
    }
    return content instanceof Outcome.Deleted deleted
        ? "delete " + deleted.id()
        : content.getClass().getSimpleName();
  }

  private static String string(String json) {
    return TextNode.valueOf(quoted(json)).toString();
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }

  private static byte[] bytes(String json) {
    return quoted(json).getBytes(UTF_8);
  }
}
