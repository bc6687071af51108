package dev.sluice.runtime.source.files.load;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.engine.Arrival;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.FileEntryReader;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.runtime.source.files.raw.ObjectGoneException;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.work.Message;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Reads all of a run's rows without delivering them or moving its checkpoint. What cannot be read is passed over. */
final class RowScan {
    private static final int ROWS_AT_ONCE = 200;
    private static final int ROWS_BETWEEN_STOPS = 10_000;

    private final RunLoader loader;
    private final RunLease lease;
    private final List<Message> rows = new ArrayList<>();
    private long read;

    @FunctionalInterface
    interface Reader {
        void accept(List<Message> rows) throws EarlyStop;
    }

    RowScan(RunLoader loader) {
        this.loader = loader;
        this.lease = loader.lease();
    }

    /** What the pipeline would deliver for a row. */
    static void forEachDelivery(Message row, Pipeline pipeline, BiConsumer<DeliveryId, ObjectNode> action) {
        for (Outcome outcome : row.outcomes(pipeline)) {
            if (outcome instanceof Outcome.Emitted(Arrival arrival, ObjectNode data)) {
                action.accept(arrival.id(), pipeline.payload(arrival.target(), data, row.metadata()));
            }
        }
    }

    /** Gives the rows in their order, a few at a time. */
    void readAll(Reader reader) throws IOException, EarlyStop {
        Run run = lease.run();
        for (int number = 0; ; number++) {
            ObjectVersion object = loader.services().store().object(run, number).orElse(null);
            if (object == null) {
                reader.accept(rows);
                return;
            }
            if (RunLoader.whySkipped(run, object).isEmpty()) {
                read(object, reader);
            }
        }
    }

    private void read(ObjectVersion object, Reader reader) throws IOException, EarlyStop {
        try (var entries = new FileEntryReader(loader.services().bucket().source(object), loader.plan())) {
            for (FileEntry entry = entries.next(); entry != null; entry = entries.next()) {
                if (entry instanceof FileEntry.Opened opened) {
                    String prefix = RowIds.prefix(lease.run(), object, entry.number());
                    read(new RowBatch.Context(loader.pipeline().ids(), lease.run(), object, opened, prefix), reader);
                }
            }
        } catch (IOException e) {
            var _ = ObjectGoneException.reasonBehind(e);
        }
    }

    private void read(RowBatch.Context file, Reader reader) throws IOException, EarlyStop {
        var entry = new RowReader(file.entry());
        long number = 0;
        for (FileRow row = entry.next(); row != null; row = entry.next()) {
            if (++read % ROWS_BETWEEN_STOPS == 0) {
                lease.refresh();
                lease.stopIfDue();
            }
            rows.add(file.message(++number, row, null));
            if (rows.size() == ROWS_AT_ONCE) {
                reader.accept(rows);
                rows.clear();
            }
        }
    }
}
