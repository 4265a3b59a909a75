package io.github.odpshadoop.shuffle;

import io.github.odpshadoop.bytes.ByteSink;
import io.github.odpshadoop.bytes.Bytes;
import java.io.IOException;
import java.util.Arrays;

/**
 * Groups a combiner's pairs by hash, so that only the distinct keys are sorted. A short payload
 * that repeats its key's last one, like the 1 of a count, is only counted.
 */
final class HashBatch implements PairBatch {
  // A slot is four longs, so that a short key and payload cost one cache line.
  private static final int SLOT_LONGS = 4;
  private static final int KEY_PREFIX = 0;
  private static final int HASH_AND_KEY_LENGTH = 1;
  private static final int SHORT_PAYLOAD = 2;
  private static final int GROUP_AND_REPEATS = 3;

  /** Protects combiners that keep a group's values in memory. */
  private static final int MAX_REPEATS = 1 << 20;

  /** With few keys, a batch that stays in the processor's cache is combined well enough. */
  private static final int CACHED_VALUES = 1 << 14;

  private static final int ENOUGH_VALUES_PER_GROUP = 40;
  private static final int BYTES_PER_GROUP = 3 * SLOT_LONGS * Long.BYTES;
  private static final int BYTES_PER_VALUE = 4 * Integer.BYTES;

  private final int limitBytes;

  /** Each distinct key, with its group's number as the payload. */
  private final SortBuffer keys;

  private final ByteSink keyAndGroup = new ByteSink();
  private final ByteSink payloads = new ByteSink();
  private long[] slots = new long[64 * SLOT_LONGS];
  private int[] keyPositions = new int[64];
  private int[] lastValues = new int[64];
  private int[] valueGroups = new int[64];
  private int[] valueEnds = new int[64];
  private int[] valueRepeats = new int[64];
  private int groups;
  private int values;
  private boolean full;

  HashBatch(ShuffleSetup setup) {
    // Every batch writes each of its keys again, so more room here saves sorting.
    limitBytes = (int) Math.min(Integer.MAX_VALUE / 4, 2L * setup.limits.sortBytes);
    keys = new SortBuffer(setup);
  }

  int groups() {
    return groups;
  }

  @Override
  public void add(ByteSink pair, int keyLength) {
    byte[] bytes = pair.array();
    long prefix = Bytes.prefix(bytes, 0, keyLength);
    long hashAndLength = (long) Bytes.hash(bytes, 0, keyLength) << 32 | keyLength;
    int payloadLength = pair.size() - keyLength;
    long shortPayload =
        payloadLength < Long.BYTES
            ? Bytes.prefix(bytes, keyLength, payloadLength) | payloadLength
            : 0;
    long[] table = slots;
    int slot = firstSlot(hashAndLength, table);
    while (table[slot + HASH_AND_KEY_LENGTH] != 0) {
      if (table[slot + HASH_AND_KEY_LENGTH] == hashAndLength
          && table[slot + KEY_PREFIX] == prefix
          && (keyLength <= Long.BYTES
              || keys.hasKey(keyPositions[group(slot)], bytes, keyLength))) {
        if (shortPayload != 0 && table[slot + SHORT_PAYLOAD] == shortPayload) {
          full |= (int) ++table[slot + GROUP_AND_REPEATS] >= MAX_REPEATS;
        } else {
          saveRepeats(slot);
          addValue(slot, pair, keyLength, shortPayload);
        }
        return;
      }
      slot = (slot + SLOT_LONGS) & (table.length - 1);
    }
    table[slot + KEY_PREFIX] = prefix;
    table[slot + HASH_AND_KEY_LENGTH] = hashAndLength;
    addGroup(slot, pair, keyLength, shortPayload);
  }

  private static int firstSlot(long hashAndLength, long[] table) {
    return ((int) (hashAndLength >>> 32) * SLOT_LONGS) & (table.length - 1);
  }

  private int group(int slot) {
    return (int) (slots[slot + GROUP_AND_REPEATS] >>> 32);
  }

  private void saveRepeats(int slot) {
    int repeats = (int) slots[slot + GROUP_AND_REPEATS];
    if (repeats > 0) {
      valueRepeats[lastValues[group(slot)]] = repeats;
      slots[slot + GROUP_AND_REPEATS] -= repeats;
    }
  }

  private void addGroup(int slot, ByteSink pair, int keyLength, long shortPayload) {
    if (groups == keyPositions.length) {
      keyPositions = Arrays.copyOf(keyPositions, 2 * groups);
      lastValues = Arrays.copyOf(lastValues, 2 * groups);
    }
    keyAndGroup.clear();
    keyAndGroup.write(pair.array(), 0, keyLength);
    keyAndGroup.writeInt(groups);
    keyPositions[groups] = keys.add(0, keyAndGroup, keyLength);
    slots[slot + GROUP_AND_REPEATS] = (long) groups++ << 32;
    addValue(slot, pair, keyLength, shortPayload);
    if (groups * 2 * SLOT_LONGS > slots.length) {
      growSlots();
    }
  }

  private void addValue(int slot, ByteSink pair, int keyLength, long shortPayload) {
    if (values == valueGroups.length) {
      valueGroups = Arrays.copyOf(valueGroups, 2 * values);
      valueEnds = Arrays.copyOf(valueEnds, 2 * values);
      valueRepeats = Arrays.copyOf(valueRepeats, 2 * values);
    }
    payloads.write(pair.array(), keyLength, pair.size() - keyLength);
    slots[slot + SHORT_PAYLOAD] = shortPayload;
    lastValues[group(slot)] = values;
    valueGroups[values] = group(slot);
    valueEnds[values] = payloads.size();
    valueRepeats[values++] = 0;
    long usedBytes =
        keys.usedBytes()
            + payloads.size()
            + (long) groups * BYTES_PER_GROUP
            + (long) values * BYTES_PER_VALUE;
    full |=
        usedBytes >= limitBytes
            || (values >= CACHED_VALUES && values / ENOUGH_VALUES_PER_GROUP >= groups);
  }

  private void growSlots() {
    long[] grown = new long[2 * slots.length];
    for (int from = 0; from < slots.length; from += SLOT_LONGS) {
      if (slots[from + HASH_AND_KEY_LENGTH] != 0) {
        int to = firstSlot(slots[from + HASH_AND_KEY_LENGTH], grown);
        while (grown[to + HASH_AND_KEY_LENGTH] != 0) {
          to = (to + SLOT_LONGS) & (grown.length - 1);
        }
        System.arraycopy(slots, from, grown, to, SLOT_LONGS);
      }
    }
    slots = grown;
  }

  @Override
  public boolean isFull() {
    return full;
  }

  @Override
  public void clear() {
    Arrays.fill(slots, 0);
    keys.clear();
    payloads.clear();
    groups = 0;
    values = 0;
    full = false;
  }

  @Override
  public PairCursor sorted() {
    for (int slot = 0; slot < slots.length; slot += SLOT_LONGS) {
      saveRepeats(slot);
    }
    int[] groupEnds = new int[groups];
    for (int value = 0; value < values; value++) {
      groupEnds[valueGroups[value]]++;
    }
    PrefixSorter.startsFromCounts(groupEnds, groups);
    int[] valuesByGroup = new int[values];
    for (int value = 0; value < values; value++) {
      valuesByGroup[groupEnds[valueGroups[value]]++] = value;
    }
    return new Pairs(keys.sorted(), groupEnds, valuesByGroup);
  }

  private final class Pairs extends PairCursor {
    private final PairCursor sortedKeys;
    private final int[] groupEnds;
    private final int[] valuesByGroup;
    private int index;
    private int end;

    Pairs(PairCursor sortedKeys, int[] groupEnds, int[] valuesByGroup) {
      this.sortedKeys = sortedKeys;
      this.groupEnds = groupEnds;
      this.valuesByGroup = valuesByGroup;
      payloadBytes = payloads.array();
    }

    @Override
    boolean next() throws IOException {
      sameKey = index < end;
      if (!sameKey && !nextGroup()) {
        return false;
      }
      int value = valuesByGroup[index++];
      payloadOffset = value == 0 ? 0 : valueEnds[value - 1];
      payloadLength = valueEnds[value] - payloadOffset;
      repeats = valueRepeats[value];
      return true;
    }

    private boolean nextGroup() throws IOException {
      if (!sortedKeys.next()) {
        return false;
      }
      keyBytes = sortedKeys.keyBytes;
      keyOffset = sortedKeys.keyOffset;
      keyLength = sortedKeys.keyLength;
      int group = Bytes.getInt(sortedKeys.payloadBytes, sortedKeys.payloadOffset);
      index = group == 0 ? 0 : groupEnds[group - 1];
      end = groupEnds[group];
      return true;
    }
  }
}
