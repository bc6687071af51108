package dev.sluice.domain.read;

import java.util.List;
import java.util.Map;

/**
 * How a file was read. Receipts show it, and failure logs keep it so that a replay reads values as the run did.
 *
 * @param dialect every option as it was given or detected
 * @param header the columns' names as records have them; empty for JSON and XML
 * @param formats by schema field, how this file writes its values
 */
public record Layout(FileOptions dialect, List<String> header, Map<String, String> formats) {}
