package io.promptrank.codec;

/** What the offsets in an event count. */
public enum OffsetUnit {
  /** As Python indexes a string. */
  CODE_POINT("code-point"),
  /** As Java and JavaScript index a string. */
  UTF16("utf16");

  private final String code;

  OffsetUnit(String code) {
    this.code = code;
  }

  /** The name in an event. */
  public String code() {
    return code;
  }
}
