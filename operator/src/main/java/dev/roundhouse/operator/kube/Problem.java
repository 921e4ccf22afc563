package dev.roundhouse.operator.kube;

/**
 * Something that needs a person.
 *
 * @param reason one word, for the condition and the Event
 * @param subject what is at fault
 * @param cause why, in the words of whoever found it
 */
public record Problem(String reason, String subject, String cause) {
    public String message() {
        return subject + ": " + cause;
    }
}
