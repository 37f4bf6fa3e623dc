package io.promptrank.model.store;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A model whose commit and checksums are fixed here, so that every user runs the same bytes. */
record PinnedModel(String repository, String commit, Map<String, String> sha256) {
  private static final int SHORT_COMMIT_LENGTH = 7;
  private static final List<PinnedModel> ALL =
      List.of(
          new PinnedModel(
              "google-t5/t5-base",
              "a9723ea7f1b39c1eae772870f3b547bf6ef7e6c1",
              Map.of(
                  "config.json", "46dd7cb62d29c81fb551e0ef1ea274c24a46ba441eeb948897706252933df033",
                  "tokenizer.json",
                      "d2acde0d8d71dd30a711834b07781b9c89feaac33fd332f60507699282740066",
                  "model.safetensors",
                      "a90903540cc02cbeb7ff9f823f1a80eb778c7e22426a0e620b01c77a5ec8f5b4")),
          new PinnedModel(
              "google-t5/t5-small",
              "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
              Map.of(
                  "config.json", "530e25060e3a8d5f7b0fcf53bfea9f3601165161f3b1914676e98d97cf07bcf1",
                  "tokenizer.json",
                      "d2acde0d8d71dd30a711834b07781b9c89feaac33fd332f60507699282740066",
                  "model.safetensors",
                      "bd944e5f1b3ad9b70dd9d00010a517059e19265671076b8b0a4a58d9491842bc")),
          new PinnedModel(
              "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
              "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
              Map.of(
                  "config.json",
                  "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
                  "tokenizer.json",
                  "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
                  "model.safetensors",
                  "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b")),
          new PinnedModel(
              "sentence-transformers/all-MiniLM-L6-v2",
              "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
              Map.of(
                  "config.json", "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
                  "tokenizer.json",
                      "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
                  "model.safetensors",
                      "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db")),
          new PinnedModel(
              "google-bert/bert-base-uncased",
              "86b5e0934494bd15c9632b12f734a8a67f723594",
              Map.of(
                  "config.json", "7160e1553ad2ca51d8c1cb066be533db31826e12d173824c1bb0cb1a4f187d20",
                  "tokenizer.json",
                      "ce64fce797c24f68df90b40a3f74f579b336a493db14bd583fd520ea0d8c9a98",
                  "model.safetensors",
                      "68d45e234eb4a928074dfd868cead0219ab85354cc53d20e772753c6bb9169d3")),
          new PinnedModel(
              "Xenova/all-MiniLM-L6-v2",
              "751bff37182d3f1213fa05d7196b954e230abad9",
              Map.of(
                  "config.json", "7135149f7cffa1a573466c6e4d8423ed73b62fd2332c575bf738a0d033f70df7",
                  "tokenizer.json",
                      "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
                  "onnx/model_quantized.onnx",
                      "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1")));

  /**
   * The pin for a name with no revision, or with the pinned commit in full or as labels give it.
   */
  static Optional<PinnedModel> find(String repository, String revision) {
    if (!revision.isEmpty() && revision.length() < SHORT_COMMIT_LENGTH) {
      return Optional.empty();
    }
    return ALL.stream()
        .filter(pin -> pin.repository.equals(repository) && pin.commit.startsWith(revision))
        .findFirst();
  }

  Optional<Checksum> checksum(String file) {
    return Optional.ofNullable(sha256.get(file)).map(Checksum::new);
  }
}
