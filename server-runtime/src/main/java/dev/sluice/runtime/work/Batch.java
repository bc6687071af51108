package dev.sluice.runtime.work;

import dev.sluice.domain.model.record.MessageId;
import dev.sluice.runtime.target.spi.Load;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Records that are processed, logged and counted together. No two have the same id. Immutable. */
public interface Batch {
    int size();

    MessageId id(int index);

    /** May make the message anew on each call, so that a batch of rows holds nothing but the rows. */
    Message message(int index);

    /** Whether some of the records may have failure logs that their messages do not know of yet. */
    boolean needsHistory();

    /** Null if the record cannot be taken back. See {@link LoadAssigner}. */
    default @Nullable Load load(int index) {
        return null;
    }

    default List<Message> messages() {
        return IntStream.range(0, size()).mapToObj(this::message).toList();
    }

    /** A batch of events or replayed records, each of which has its own context. */
    record OfMessages(List<Message> messages, boolean needsHistory) implements Batch {
        @Override
        public int size() {
            return messages.size();
        }

        @Override
        public MessageId id(int index) {
            return message(index).metadata().messageId();
        }

        @Override
        public Message message(int index) {
            return messages.get(index);
        }
    }
}
