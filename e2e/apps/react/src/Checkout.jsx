import { useState } from 'react';
import { discount, placeOrder } from './cart.js';

export function Checkout() {
  const [code, setCode] = useState('');
  const [total, setTotal] = useState(75);

  function applyCoupon() {
    setTotal(Number.NaN);
    setTotal(75 - discount(code));
  }

  return (
    <main>
      <h1>Checkout</h1>
      <input aria-label="Coupon" value={code} onChange={(event) => setCode(event.target.value)} />
      <button type="button" onClick={applyCoupon}>
        Apply coupon
      </button>
      <p>Total: {String(total)}</p>
      <button type="button" onClick={() => placeOrder(total)}>
        Place order
      </button>
    </main>
  );
}
