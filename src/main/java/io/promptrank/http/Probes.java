package io.promptrank.http;

import io.promptrank.metrics.Meters;
import java.util.Optional;
import java.util.function.Supplier;

/** What an operator may ask without a token. A check gives the trouble, if there is any. */
public record Probes(
    Supplier<Optional<String>> notLive, Supplier<Optional<String>> notReady, Meters meters) {}
