package dev.roundhouse.operator.kube;

/** Ends a pass in a namespace that is being deleted. Nothing can be made there, and the resource is about to go too. */
final class NamespaceEndingException extends RuntimeException {
    NamespaceEndingException() {
        super("The namespace is being deleted", null, false, false);
    }
}
