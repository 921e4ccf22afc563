package dev.roundhouse.router.rules;

public sealed interface Decision {
    record Route(String rule, String group) implements Decision {}

    record Deny(String message) implements Decision {}
}
