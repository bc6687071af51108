package dev.sluice.runtime.ingest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;

/** One event as the inbox stores it. The names of these components are its stored format. */
record Event(String messageId, Instant receivedAt, ObjectNode data) {}
