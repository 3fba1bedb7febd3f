<script setup>
import { ref } from 'vue';
import { discount, placeOrder } from './cart.js';

const code = ref('');
const total = ref(75);

function applyCoupon() {
  total.value = Number.NaN;
  total.value = 75 - discount(code.value);
}
</script>

<template>
  <main>
    <h1>Checkout</h1>
    <input v-model="code" aria-label="Coupon">
    <button type="button" @click="applyCoupon">Apply coupon</button>
    <p>Total: {{ total }}</p>
    <button type="button" @click="placeOrder(total)">Place order</button>
  </main>
</template>
