package dev.sluice.domain.model.record;

import com.fasterxml.jackson.annotation.JsonValue;

/**
 * The id by which a target recognises a repeated delivery. Targets store its {@code toString}, so that form is fixed.
 *
 * @param number which of the record's arrivals at that target this is, from 1
 */
public record DeliveryId(MessageId message, String target, int number) {
    /** For what is sent outside any pipeline, such as an alert. Its text is the message id alone. */
    public static DeliveryId of(MessageId message) {
        return new DeliveryId(message, "", 0);
    }

    /** Reads a stored id. Throws {@link IllegalArgumentException} if it is not the id of a delivery to that target. */
    public static DeliveryId parse(String text, String target) {
        int dot = text.lastIndexOf('.');
        int end = dot - target.length() - 1;
        if (!text.startsWith("." + target + ".", end)) {
            throw new IllegalArgumentException(text + " is not the id of a delivery to " + target + ".");
        }
        return new DeliveryId(MessageId.of(text.substring(0, end)), target, Integer.parseInt(text.substring(dot + 1)));
    }

    /** The text that follows the message id. */
    public String suffix() {
        return number == 0 ? "" : "." + target + "." + number;
    }

    @JsonValue
    @Override
    public String toString() {
        return message + suffix();
    }
}
