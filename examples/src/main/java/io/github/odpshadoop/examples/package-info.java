/**
 * Jobs as they are written for MaxCompute. They import Alibaba's SDK and nothing of the adapter.
 */
package io.github.odpshadoop.examples;
