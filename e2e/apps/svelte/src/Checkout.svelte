<script>
import { discount, placeOrder } from './cart.js';

let code = $state('');
let total = $state(75);

function applyCoupon() {
  total = Number.NaN;
  total = 75 - discount(code);
}
</script>

<main>
  <h1>Checkout</h1>
  <input bind:value={code} aria-label="Coupon">
  <button type="button" onclick={applyCoupon}>Apply coupon</button>
  <p>Total: {total}</p>
  <button type="button" onclick={() => placeOrder(total)}>Place order</button>
</main>
