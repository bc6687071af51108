package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.MessageId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a block of a thousand rows of a file are delivered, and by which loads. The delivery log keeps one entry
 * for the block, because an entry for each row would cost more than the rows do. Any other record is a block of its own.
 * The entry is a stored format: a line with a bit for each row, and a line for each load with its id, a tab and its bits.
 */
final class DeliveredRowBitmap {
    /** The entry of a block without rows. An empty entry stands for a delivered event. */
    static final String EMPTY = "00";

    private static final int ROWS = 1000;

    private final BitSet delivered;
    private final Map<String, BitSet> byLoad = new TreeMap<>();

    /** Rows that follow one another in the block with this key, from the bit {@code first}. It is a stored format. */
    record Span(String key, int first, int size) {}

    DeliveredRowBitmap(String entry) {
        List<String> lines = List.of(entry.split("\n", -1));
        delivered = bits(entry.isEmpty() ? "01" : lines.getFirst());
        for (String line : lines.subList(1, lines.size())) {
            int tab = line.lastIndexOf('\t');
            byLoad.put(line.substring(0, tab), bits(line.substring(tab + 1)));
        }
    }

    /** The rows' places in their blocks, in the order of the rows. */
    static List<Span> spans(List<TableRow> rows) {
        List<Span> spans = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= rows.size(); end++) {
            if (end == rows.size()
                    || !follows(
                            rows.get(end).delivery().deliveryId(),
                            rows.get(end - 1).delivery().deliveryId())) {
                spans.add(span(rows.get(start).delivery().deliveryId(), end - start));
                start = end;
            }
        }
        return spans;
    }

    /** By the keys of their blocks, the bits of the chosen rows. {@code marks} are spans as JSON, and rows count from zero. */
    static Map<String, BitSet> blocks(String marks, IntPredicate chosen) {
        Map<String, BitSet> blocks = new HashMap<>();
        int index = 0;
        for (Span span : Json.read(marks, Span[].class)) {
            BitSet bits = blocks.computeIfAbsent(span.key(), _ -> new BitSet());
            for (int bit = span.first(); bit < span.first() + span.size(); bit++) {
                if (chosen.test(index++)) {
                    bits.set(bit);
                }
            }
        }
        return blocks;
    }

    /** The marks of only these rows. */
    static String only(String marks, BitSet rows) {
        List<Span> chosen = new ArrayList<>();
        int start = 0;
        for (Span span : Json.read(marks, Span[].class)) {
            BitSet own = rows.get(start, start + span.size());
            for (int from = own.nextSetBit(0); from >= 0; from = own.nextSetBit(own.nextClearBit(from))) {
                chosen.add(new Span(span.key(), span.first() + from, own.nextClearBit(from) - from));
            }
            start += span.size();
        }
        return Json.text(chosen);
    }

    /** Returns false if the row was delivered before. */
    boolean add(int bit, @Nullable String load) {
        if (delivered.get(bit)) {
            return false;
        }
        delivered.set(bit);
        if (load != null) {
            byLoad.computeIfAbsent(load, _ -> new BitSet()).set(bit);
        }
        return true;
    }

    boolean isFrom(int bit, @Nullable String load) {
        BitSet bits = load == null ? null : byLoad.get(load);
        return bits != null && bits.get(bit);
    }

    /** Lets those of the rows be delivered again that the load delivered. */
    void release(BitSet rows, String load) {
        BitSet own = byLoad.getOrDefault(load, new BitSet());
        rows.and(own);
        own.andNot(rows);
        delivered.andNot(rows);
    }

    /** Counts those of the rows that the load delivered as delivered by its heir. */
    void passOn(BitSet rows, String load, String heir) {
        BitSet own = byLoad.getOrDefault(load, new BitSet());
        rows.and(own);
        own.andNot(rows);
        byLoad.computeIfAbsent(heir, _ -> new BitSet()).or(rows);
    }

    /** Lets all rows be delivered again but those of these loads. */
    void retain(Set<String> loads) {
        byLoad.keySet().retainAll(loads);
        delivered.clear();
        byLoad.values().forEach(delivered::or);
    }

    String entry() {
        var entry = new StringBuilder(delivered.isEmpty() ? EMPTY : hex(delivered));
        byLoad.forEach((load, bits) -> entry.append(bits.isEmpty() ? "" : "\n" + load + "\t" + hex(bits)));
        return entry.toString();
    }

    /** A block's key is a delivery id, with the block's first and last row numbers in place of one row's. */
    private static Span span(DeliveryId id, int size) {
        if (id.message() instanceof MessageId.Row(String prefix, long number)) {
            long before = (number - 1) / ROWS * ROWS;
            return new Span(
                    prefix + "[" + (before + 1) + "-" + (before + ROWS) + "]" + id.suffix(),
                    (int) (number - 1 - before),
                    size);
        }
        return new Span(id.toString(), 0, size);
    }

    private static boolean follows(DeliveryId id, DeliveryId previous) {
        return id.message() instanceof MessageId.Row row
                && previous.message() instanceof MessageId.Row last
                && row.number() == last.number() + 1
                && last.number() % ROWS != 0
                && row.prefix().equals(last.prefix())
                && id.number() == previous.number()
                && id.target().equals(previous.target());
    }

    private static BitSet bits(String hex) {
        return BitSet.valueOf(HexFormat.of().parseHex(hex));
    }

    private static String hex(BitSet bits) {
        return HexFormat.of().formatHex(bits.toByteArray());
    }
}
