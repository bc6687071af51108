package dev.sluice.domain.engine;

import java.util.List;

/**
 * One path's arrival at a target.
 *
 * @param id the delivery id: the message id, the target, and which arrival at that target this is
 * @param route the nodes that the record went through, the end node last
 */
public record Arrival(String id, String target, List<String> route) {
    static String id(String messageId, String target, int number) {
        return messageId + "." + target + "." + number;
    }
}
