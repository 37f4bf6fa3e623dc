package io.promptrank.record;

import com.fasterxml.jackson.databind.JsonNode;
import io.promptrank.document.InvalidDocumentException;
import io.promptrank.record.json.Json;

/** The one answer to a document whose sender waits for it. */
public sealed interface Reply {
  JsonNode json();

  /** Its JSON is what a topic would get. */
  record Answer(Outcome.Extracted outcome) implements Reply {
    @Override
    public JsonNode json() {
      return outcome.json();
    }
  }

  /** {@code error} is the code that a dead letter would have. */
  record Refusal(String id, String error, String message) implements Reply {
    public Refusal(String id, InvalidDocumentException fault) {
      this(id, fault.code(), String.valueOf(fault.getMessage()));
    }

    @Override
    public JsonNode json() {
      return Json.object().put("id", id).put("error", error).put("message", message);
    }
  }
}
